#include "app/inject/opencl/hooks.h"

#include "app/inject/opencl/driver_tables.h"
#include "app/inject/opencl/queues.h"

#include <algorithm>

namespace tdr::inject::opencl {
namespace {

constexpr Api api = Api::OpenCl;

/// Makes the queue with profiling on, if the program left it off and the driver agrees.
cl_command_queue create(Queue asked, cl_command_queue_properties properties, const auto& withProfiling,
                        const auto& asAsked)
{
    cl_command_queue queue = nullptr;
    if (!(properties & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)))
        guarded(api, [&] { queue = withProfiling(); });
    asked.profilingIsOurs = queue != nullptr;
    if (!queue)
        queue = asAsked();
    if (queue)
        queues::add(queue, std::move(asked));
    return queue;
}

cl_command_queue CL_API_CALL createQueue(cl_context context, cl_device_id device,
                                         cl_command_queue_properties properties, cl_int* error)
{
    const auto make = beneath(context).clCreateCommandQueue;
    return create(
        {}, properties, [&] { return make(context, device, properties | CL_QUEUE_PROFILING_ENABLE, error); },
        [&] { return make(context, device, properties, error); });
}

cl_command_queue CL_API_CALL createQueueWithProperties(cl_context context, cl_device_id device,
                                                       const cl_queue_properties* list, cl_int* error)
{
    Queue asked;
    cl_command_queue_properties properties = 0;
    std::vector<cl_queue_properties> ours;
    guarded(api, [&] {
        const cl_queue_properties* pair = list;
        for (; pair && pair[0] != 0; pair += 2) {
            if (pair[0] == CL_QUEUE_PROPERTIES)
                properties = pair[1];
            else
                ours.insert(ours.end(), pair, pair + 2);
        }
        if (list)
            asked.propertyList.assign(list, pair + 1);
        ours.insert(ours.end(), {CL_QUEUE_PROPERTIES, properties | CL_QUEUE_PROFILING_ENABLE, 0});
    });
    const auto make = beneath(context).clCreateCommandQueueWithProperties;
    return create(
        std::move(asked), properties, [&] { return make(context, device, ours.data(), error); },
        [&] { return make(context, device, list, error); });
}

cl_int CL_API_CALL getQueueInfo(cl_command_queue queue, cl_command_queue_info query, size_t capacity, void* value,
                                size_t* size)
{
    const auto ask = beneath(queue).clGetCommandQueueInfo;
    const bool showsProfiling = query == CL_QUEUE_PROPERTIES || query == CL_QUEUE_PROPERTIES_ARRAY;
    const auto known = showsProfiling ? queues::find(queue) : nullptr;
    if (!known || !known->profilingIsOurs)
        return ask(queue, query, capacity, value, size);

    if (query == CL_QUEUE_PROPERTIES_ARRAY) {
        size_t ignored = 0;
        const cl_int result = ask(queue, query, 0, nullptr, &ignored);
        return result == CL_SUCCESS ? answer(std::as_bytes(std::span(known->propertyList)), capacity, value, size)
                                    : result;
    }
    const cl_int result = ask(queue, query, capacity, value, size);
    if (result == CL_SUCCESS && value)
        *static_cast<cl_command_queue_properties*>(value) &= ~cl_command_queue_properties(CL_QUEUE_PROFILING_ENABLE);
    return result;
}

cl_int CL_API_CALL getProfilingInfo(cl_event event, cl_profiling_info query, size_t capacity, void* value, size_t* size)
{
    const cl_icd_dispatch& driver = beneath(event);
    const auto known = queues::find(infoOf<cl_command_queue>(driver.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE));
    if (known && known->profilingIsOurs)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    return driver.clGetEventProfilingInfo(event, query, capacity, value, size);
}

cl_int CL_API_CALL getEventInfo(cl_event event, cl_event_info query, size_t capacity, void* value, size_t* size)
{
    const cl_int result = beneath(event).clGetEventInfo(event, query, capacity, value, size);
    if (result == CL_SUCCESS && query == CL_EVENT_REFERENCE_COUNT && value && queues::holds(event))
        --*static_cast<cl_uint*>(value);
    return result;
}

records::Shape shapeOf(cl_uint dimensions, const size_t* global, const size_t* local)
{
    records::Shape shape{.global = {1, 1, 1}};
    for (cl_uint axis = 0; axis < shape.global.size() && axis < dimensions; ++axis) {
        shape.global[axis] = global ? global[axis] : 0;
        shape.local[axis] = local ? uint32_t(local[axis]) : 0;
    }
    return shape;
}

cl_int launch(const char* call, cl_command_queue queue, cl_kernel kernel, const records::Shape& shape,
              cl_event* programsEvent, const auto& enqueue)
{
    std::optional<Launch> begun;
    if (queue && kernel)
        guarded(api, [&] { begun = queues::begin(queue, kernel, shape); });
    if (!begun)
        return enqueue(programsEvent);

    const cl_int result = enqueue(programsEvent ? programsEvent : &begun->event);
    if (result != CL_SUCCESS) {
        write({.kind = Kind::Withdrawn, .api = api, .launch = begun->id});
        writeError(api, call, result);
        return result;
    }
    guarded(api, [&] { queues::follow(*begun, programsEvent); });
    return result;
}

cl_int CL_API_CALL enqueueRange(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                                const size_t* global, const size_t* local, cl_uint count, const cl_event* after,
                                cl_event* event)
{
    return launch("clEnqueueNDRangeKernel", queue, kernel, shapeOf(dimensions, global, local), event, [&](cl_event* e) {
        return beneath(queue).clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, after, e);
    });
}

cl_int CL_API_CALL enqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* after,
                               cl_event* event)
{
    return launch("clEnqueueTask", queue, kernel, {.global = {1, 1, 1}, .local = {1}}, event,
                  [&](cl_event* e) { return beneath(queue).clEnqueueTask(queue, kernel, count, after, e); });
}

enum class Wait { None, ForEvents, ForCommand, ForQueue };

/// Makes a call that may wait, and so may be the one to learn that a launch has died.
void observe(const char* call, cl_command_queue queue, Wait wait, const auto& makeCall)
{
    const uint64_t beganNs = records::nowNs();
    const cl_int result = makeCall();
    guarded(api, [&] {
        if (result != CL_SUCCESS) {
            writeError(api, call, result);
            queues::collector().collectNow(false);
        } else if (wait != Wait::None) {
            const auto known = wait == Wait::ForCommand ? queues::find(queue) : nullptr;
            const bool drained = wait == Wait::ForQueue || (known && !known->unordered);
            const uint8_t flags = (queue ? 0 : records::AllQueues) | (drained ? records::Drained : 0);
            queues::collector().waited({.flags = flags, .timeNs = beganNs, .queue = idOf(queue)});
        }
    });
}

cl_int observed(const char* call, cl_command_queue queue, Wait wait, const auto& makeCall)
{
    cl_int result = CL_SUCCESS;
    observe(call, queue, wait, [&] { return result = makeCall(); });
    return result;
}

cl_int CL_API_CALL finish(cl_command_queue queue)
{
    return observed("clFinish", queue, Wait::ForQueue, [&] { return beneath(queue).clFinish(queue); });
}

cl_int CL_API_CALL flush(cl_command_queue queue)
{
    return observed("clFlush", queue, Wait::None, [&] { return beneath(queue).clFlush(queue); });
}

cl_int CL_API_CALL waitForEvents(cl_uint count, const cl_event* events)
{
    const cl_icd_dispatch& driver = beneath(count > 0 && events ? events[0] : nullptr);
    return observed("clWaitForEvents", nullptr, Wait::ForEvents, [&] { return driver.clWaitForEvents(count, events); });
}

/// Hooks one of the functions that read, write or map memory. They all begin with the same three parameters.
template <auto function, class Result, class... Rest>
void hookTransfer(const char* name, Result(CL_API_CALL*& entry)(cl_command_queue, cl_mem, cl_bool, Rest...))
{
    static const char* const call = name;
    entry = [](cl_command_queue queue, cl_mem memory, cl_bool blocking, Rest... rest) {
        Result result{};
        observe(call, queue, blocking ? Wait::ForCommand : Wait::None, [&]() -> cl_int {
            result = (beneath(queue).*function)(queue, memory, blocking, rest...);
            if constexpr (std::is_pointer_v<Result>) {
                const cl_int* error = std::get<sizeof...(Rest) - 1>(std::tie(rest...));
                return result ? CL_SUCCESS : (error ? *error : CL_MAP_FAILURE);
            } else {
                return result;
            }
        });
        return result;
    };
}

} // namespace

cl_icd_dispatch withHooks(cl_icd_dispatch table)
{
    using Table = cl_icd_dispatch;
    table.clCreateCommandQueue = createQueue;
    if (table.clCreateCommandQueueWithProperties)
        table.clCreateCommandQueueWithProperties = createQueueWithProperties;
    table.clGetCommandQueueInfo = getQueueInfo;
    table.clGetEventProfilingInfo = getProfilingInfo;
    table.clGetEventInfo = getEventInfo;
    table.clEnqueueNDRangeKernel = enqueueRange;
    table.clEnqueueTask = enqueueTask;
    table.clFinish = finish;
    table.clFlush = flush;
    table.clWaitForEvents = waitForEvents;
    hookTransfer<&Table::clEnqueueReadBuffer>("clEnqueueReadBuffer", table.clEnqueueReadBuffer);
    hookTransfer<&Table::clEnqueueReadBufferRect>("clEnqueueReadBufferRect", table.clEnqueueReadBufferRect);
    hookTransfer<&Table::clEnqueueReadImage>("clEnqueueReadImage", table.clEnqueueReadImage);
    hookTransfer<&Table::clEnqueueWriteBuffer>("clEnqueueWriteBuffer", table.clEnqueueWriteBuffer);
    hookTransfer<&Table::clEnqueueMapBuffer>("clEnqueueMapBuffer", table.clEnqueueMapBuffer);
    hookTransfer<&Table::clEnqueueMapImage>("clEnqueueMapImage", table.clEnqueueMapImage);
    return table;
}

cl_int answer(std::span<const std::byte> bytes, size_t capacity, void* value, size_t* size)
{
    if (value && capacity < bytes.size())
        return CL_INVALID_VALUE;
    if (value)
        std::ranges::copy(bytes, static_cast<std::byte*>(value));
    if (size)
        *size = bytes.size();
    return CL_SUCCESS;
}

} // namespace tdr::inject::opencl
