install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME tdrscope-cli)

if(NOT CMAKE_CROSSCOMPILING)
    set(manual "${CMAKE_CURRENT_BINARY_DIR}/tdrscope.1.gz")
    add_custom_command(OUTPUT "${manual}"
        COMMAND "${CMAKE_COMMAND}" "-DCLI=$<TARGET_FILE:tdrscope-cli>" "-DVERSION=${PROJECT_VERSION}"
                -P "${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake"
        DEPENDS tdrscope-cli manual.cmake tdrscope.1.in
        VERBATIM)
    add_custom_target(manual ALL DEPENDS "${manual}")
    add_dependencies(installed_files manual)
    install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
    install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" RENAME tdrscope-cli.1.gz)
endif()

if(NOT LINUX)
    return()
endif()

if(TARGET tdrscope)
    set(icons "${CMAKE_INSTALL_DATADIR}/icons/hicolor")
    install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/tdrscope.svg" DESTINATION "${icons}/scalable/apps")
    install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/tdrscope.png" DESTINATION "${icons}/256x256/apps")
    install(FILES tdrscope.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
    install(FILES org.tdrscope.tdrscope.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins)
endif()
install(FILES ../licenses/NOTICE.txt DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

# tools/package.sh names the maintainer.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION
"A GPU job that runs too long is killed by a watchdog. tdrscope reads that
limit, measures the launch size that stays under it, tells a timeout from other
crashes, and writes a report for a forum. It changes no system setting.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ocl-icd-libopencl1 | libopencl1, pocl-opencl-icd | opencl-icd, fonts-dejavu-core")
include(CPack)
