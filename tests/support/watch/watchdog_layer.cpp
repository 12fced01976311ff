// A GPU watchdog for PoCL's CPU device, as an OpenCL layer. tests/e2e/pocl_watchdog.py is the way to use it.
//
//   TEST_WATCHDOG_MS     how long a launch may run, counted from CL_RUNNING
//   TEST_WATCHDOG_MODE   what happens then:
//       error    the launch fails, and so does every later call on its context
//       abort    the process aborts, as under Mesa
//       hang     the launch stays running, and no wait on its context ever returns
//       silent   the launch is cut short and reported complete, and the context lives on
//   TEST_WATCHDOG_LOG    a file that gains "launch KERNEL" for each attempt, and "lost KERNEL" for each loss
//
// PoCL cannot cancel a kernel, so every loop in a program's source is made to look at a flag in this process's memory.
// A kernel without loops, or built from a binary, is lost at the same moment but runs to its end before a wait returns.

#include <CL/cl_layer.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

std::string setting(const char* variable)
{
    const char* value = std::getenv(variable);
    return value ? value : "";
}

struct Launch {
    std::string kernel;
    cl_context context = nullptr;
    std::optional<Clock::time_point> began;
    bool lost = false;
};

struct State {
    const std::string mode = setting("TEST_WATCHDOG_MODE");
    const std::string logPath = setting("TEST_WATCHDOG_LOG");
    const std::chrono::duration<double, std::milli> limit{std::strtod(setting("TEST_WATCHDOG_MS").c_str(), nullptr)};
    /// Its address is part of the source, so the same one in every process lets PoCL's cache serve.
    volatile int* const stop = static_cast<int*>(mmap(reinterpret_cast<void*>(uintptr_t(0x6a0000000000)), sizeof(int),
                                                      PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    cl_icd_dispatch next{};
    cl_icd_dispatch table{};

    std::mutex mutex;
    std::map<cl_event, Launch> open;
    std::set<cl_event> failedEvents;
    std::set<cl_context> deadContexts;
}& state = *new State;

void log(const char* what, const std::string& kernel)
{
    std::ofstream(state.logPath, std::ios::app) << what + (' ' + kernel) + '\n';
}

void lose(Launch& overdue)
{
    log("lost", overdue.kernel);
    if (state.mode == "abort") {
        std::fputs("amdgpu: The CS has cancelled because the context is lost.\n", stderr);
        std::abort();
    }
    overdue.lost = true;
    if (state.mode != "silent") {
        state.deadContexts.insert(overdue.context);
        for (auto& [event, launch] : state.open) {
            if (launch.context == overdue.context) {
                launch.lost = true;
                state.failedEvents.insert(event);
            }
        }
    }
    *state.stop = 1;
}

[[noreturn]] void patrol()
{
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        const std::scoped_lock lock(state.mutex);
        for (auto& [event, launch] : state.open) {
            if (!launch.lost && launch.began && Clock::now() - *launch.began > state.limit)
                lose(launch);
        }
    }
}

void CL_CALLBACK onRunning(cl_event event, cl_int /*status*/, void* /*unused*/)
{
    const std::scoped_lock lock(state.mutex);
    if (const auto launch = state.open.find(event); launch != state.open.end())
        launch->second.began = Clock::now();
}

void CL_CALLBACK onComplete(cl_event event, cl_int /*status*/, void* /*unused*/)
{
    std::unique_lock lock(state.mutex);
    state.open.erase(event);
    *state.stop = std::ranges::any_of(state.open, [](const auto& entry) { return entry.second.lost; }) ? 1 : 0;
    // A failed event is kept for ever, so that its handle is never another's.
    const bool failed = state.failedEvents.contains(event);
    lock.unlock();
    if (!failed)
        state.next.clReleaseEvent(event);
}

cl_context contextOf(cl_command_queue queue)
{
    cl_context context = nullptr;
    state.next.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), static_cast<void*>(&context),
                                     nullptr);
    return context;
}

bool isDead(cl_context context)
{
    const std::scoped_lock lock(state.mutex);
    return state.deadContexts.contains(context);
}

bool hasFailed(cl_event event)
{
    const std::scoped_lock lock(state.mutex);
    return state.failedEvents.contains(event);
}

/// What a call returns once the driver has answered `result`.
cl_int outcome(cl_int result, cl_context context, bool waits, cl_int error = CL_OUT_OF_RESOURCES)
{
    if (!isDead(context))
        return result;
    while (waits && state.mode == "hang")
        std::this_thread::sleep_for(std::chrono::hours(1));
    return state.mode == "error" ? error : result;
}

cl_program CL_API_CALL createProgram(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                     cl_int* error)
{
    std::string source = "#pragma clang diagnostic ignored \"-Wdangling-else\"\n"
                         "#define WATCHDOG_STOP (*(volatile __global int*)" +
                         std::to_string(reinterpret_cast<uintptr_t>(state.stop)) +
                         "UL)\n"
                         "#define for(...) for (__VA_ARGS__) if (WATCHDOG_STOP) break; else\n"
                         "#define while(...) while (!WATCHDOG_STOP && (__VA_ARGS__))\n"
                         "#line 1\n";
    for (cl_uint index = 0; index < count; ++index)
        source.append(strings[index], lengths && lengths[index] ? lengths[index] : std::strlen(strings[index]));
    const char* text = source.c_str();
    return state.next.clCreateProgramWithSource(context, 1, &text, nullptr, error);
}

cl_int CL_API_CALL enqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                                const size_t* global, const size_t* local, cl_uint count, const cl_event* after,
                                cl_event* programsEvent)
{
    std::vector<char> name(1024);
    state.next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr);
    log("launch", name.data());
    cl_context context = contextOf(queue);
    cl_event event = nullptr;
    cl_int result = outcome(CL_SUCCESS, context, true);
    if (result == CL_SUCCESS)
        result =
            state.next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, after, &event);
    if (result != CL_SUCCESS)
        return result;

    if (programsEvent)
        state.next.clRetainEvent(*programsEvent = event);
    {
        const std::scoped_lock lock(state.mutex);
        state.open[event] = {name.data(), context};
    }
    state.next.clSetEventCallback(event, CL_RUNNING, onRunning, nullptr);
    state.next.clSetEventCallback(event, CL_COMPLETE, onComplete, nullptr);
    return CL_SUCCESS;
}

cl_int CL_API_CALL finish(cl_command_queue queue)
{
    const cl_int result = state.next.clFinish(queue);
    // PoCL may return before the completion's callback has run, and the next launch must not be stopped too.
    if (state.mode == "silent")
        *state.stop = 0;
    return outcome(result, contextOf(queue), true);
}

cl_int CL_API_CALL waitForEvents(cl_uint count, const cl_event* events)
{
    const cl_int result = state.next.clWaitForEvents(count, events);
    cl_context context = nullptr;
    if (result == CL_SUCCESS)
        state.next.clGetEventInfo(events[0], CL_EVENT_CONTEXT, sizeof(cl_context), static_cast<void*>(&context),
                                  nullptr);
    return outcome(result, context, true, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

template <auto function, class... Rest>
void hookTransfer(cl_int(CL_API_CALL*& entry)(cl_command_queue, cl_mem, cl_bool, Rest...))
{
    entry = [](cl_command_queue queue, cl_mem memory, cl_bool blocking, Rest... rest) {
        return outcome((state.next.*function)(queue, memory, blocking, rest...), contextOf(queue), blocking);
    };
}

void* CL_API_CALL mapBuffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, cl_map_flags flags, size_t offset,
                            size_t size, cl_uint count, const cl_event* after, cl_event* event, cl_int* error)
{
    cl_int result = CL_SUCCESS;
    void* mapped =
        state.next.clEnqueueMapBuffer(queue, memory, blocking, flags, offset, size, count, after, event, &result);
    result = outcome(result, contextOf(queue), blocking);
    if (error)
        *error = result;
    return result == CL_SUCCESS ? mapped : nullptr;
}

cl_int CL_API_CALL getEventInfo(cl_event event, cl_event_info query, size_t capacity, void* value, size_t* size)
{
    const cl_int result = state.next.clGetEventInfo(event, query, capacity, value, size);
    if (result == CL_SUCCESS && value && query == CL_EVENT_COMMAND_EXECUTION_STATUS && hasFailed(event))
        *static_cast<cl_int*>(value) = state.mode == "hang" ? CL_RUNNING : CL_OUT_OF_RESOURCES;
    return result;
}

cl_int CL_API_CALL getProfilingInfo(cl_event event, cl_profiling_info query, size_t capacity, void* value, size_t* size)
{
    return hasFailed(event) ? CL_PROFILING_INFO_NOT_AVAILABLE
                            : state.next.clGetEventProfilingInfo(event, query, capacity, value, size);
}

} // namespace

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info query, size_t /*capacity*/, void* value, size_t* size)
{
    if (query != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    if (value)
        *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
    if (size)
        *size = sizeof(cl_layer_api_version);
    return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entriesOut,
                               const cl_icd_dispatch** table)
{
    if (!std::set<std::string>{"error", "abort", "hang", "silent"}.contains(state.mode) || state.limit.count() <= 0) {
        std::fputs("The test watchdog needs TEST_WATCHDOG_MS and TEST_WATCHDOG_MODE.\n", stderr);
        std::abort();
    }
    *entriesOut = std::min<cl_uint>(entries, sizeof(cl_icd_dispatch) / sizeof(void*));
    std::memcpy(&state.next, target, *entriesOut * sizeof(void*));
    state.table = state.next;
    state.table.clCreateProgramWithSource = createProgram;
    state.table.clEnqueueNDRangeKernel = enqueueRange;
    state.table.clFinish = finish;
    state.table.clWaitForEvents = waitForEvents;
    state.table.clEnqueueMapBuffer = mapBuffer;
    state.table.clGetEventInfo = getEventInfo;
    state.table.clGetEventProfilingInfo = getProfilingInfo;
    hookTransfer<&cl_icd_dispatch::clEnqueueReadBuffer>(state.table.clEnqueueReadBuffer);
    hookTransfer<&cl_icd_dispatch::clEnqueueWriteBuffer>(state.table.clEnqueueWriteBuffer);
    *table = &state.table;
    std::thread(patrol).detach();
    return CL_SUCCESS;
}

extern "C" cl_int CL_API_CALL clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch* target,
                                                        cl_uint* entriesOut, const cl_icd_dispatch** table,
                                                        const cl_properties* /*properties*/)
{
    return clInitLayer(entries, target, entriesOut, table);
}
