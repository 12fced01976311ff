# What `cmake --install` puts in place. Every package starts from it.
set(programs tdrscope-cli tdrscope)
set(companions tdrscope-worker tdrscope-inject)

if(WIN32)
    set(program_dir .)
    set(companion_dir .)
    set(doc_dir .)
else()
    set(program_dir "${CMAKE_INSTALL_BINDIR}")
    set(companion_dir "${TDRSCOPE_COMPANION_DIR}")
    set(doc_dir "${CMAKE_INSTALL_DOCDIR}")
endif()

# Builds what is installed, and no test.
add_custom_target(installed_files)
foreach(target IN LISTS programs companions)
    if(NOT TARGET ${target})
        continue()
    endif()
    add_dependencies(installed_files ${target})
    # A Qt outside the system's folders must still be found after installing.
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    # A package must also run where the system's C++ library is older than the compiler's. Qt and the drivers keep
    # to the system's, so none of ours is exported.
    if(LINUX AND NOT TDRSCOPE_SANITIZE)
        target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
    endif()
    if(target IN_LIST programs)
        install(TARGETS ${target} DESTINATION "${program_dir}")
    else()
        install(TARGETS ${target} DESTINATION "${companion_dir}")
    endif()
endforeach()

install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION "${doc_dir}" RENAME LICENSE.txt)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION "${doc_dir}" OPTIONAL)
install(DIRECTORY licenses "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${doc_dir}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" DESTINATION "${doc_dir}" OPTIONAL)

if(MSVC)
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
    include(InstallRequiredSystemLibraries)
elseif(UNIX)
    add_subdirectory(linux)
endif()
