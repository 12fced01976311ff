#include "core/compute/opencl/opencl_context.h"

#include "core/compute/opencl/opencl_memory.h"
#include "core/compute/opencl/opencl_program.h"

#include <array>
#include <chrono>
#include <limits>
#include <thread>

namespace tdr {
namespace {

bool isCpu(const OpenClDevice& device)
{
    return (device.info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
}

class OpenClKernel : public Kernel {
public:
    OpenClKernel(const OpenClDevice& device, cl_command_queue queue, const protocol::Build& request)
        : m_device(device),
          m_cl(device.cl),
          m_queue(queue),
          m_groupSize(request.groupSize),
          m_kernel(kernelNamed(m_cl, buildOpenCl(device, request.program), request.symbol))
    {
    }

    [[nodiscard]] protocol::BuiltKernel describe() const override
    {
        const auto info = [&]<class T>(cl_kernel_work_group_info which, T absent) {
            return qint64(query<T>(m_cl.groupInfo, m_kernel.get(), m_device.id, which).value_or(absent));
        };
        // OpenCL does not tell occupancy. Compute units hold about this many work-items and groups, and any whole
        // number of groups on each keeps them evenly loaded.
        constexpr qint64 itemsPerUnit = 2048;
        constexpr qint64 mostGroupsPerUnit = 32;
        // Only NVIDIA's driver is known to take more than 32 bits of work-items along one dimension.
        const bool isNvidia = m_device.info<cl_uint>(CL_DEVICE_VENDOR_ID) == nvidiaVendorId;
        return {
            .groupsPerUnit = isCpu(m_device) ? 1 : std::clamp<qint64>(itemsPerUnit / m_groupSize, 1, mostGroupsPerUnit),
            .maxGroupSize = info(CL_KERNEL_WORK_GROUP_SIZE, size_t(1)),
            .maxGroupsInRow = std::numeric_limits<qint32>::max() / (isNvidia ? 1 : m_groupSize),
            .privateBytes = isCpu(m_device) ? 0 : info(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong(0)),
        };
    }

    std::optional<double> launch(const QList<Argument>& arguments, const protocol::Range& range,
                                 const std::function<void()>& started) override
    {
        m_samplers.clear();
        for (qsizetype index = 0; index < arguments.size(); ++index)
            setArgument(cl_uint(index), arguments[index]);
        const Owned<cl_event> event = enqueue(range);
        if (isCpu(m_device))
            waitUntilRunning(event.get());
        started();

        cl_event handle = event.get();
        const cl_int waited = m_cl.wait.attempt(1U, &handle);
        // The event's own status names the cause, where the wait says only that something failed.
        m_cl.wait.check(statusOf(handle) < 0 ? statusOf(handle) : waited);
        return elapsedMs(handle);
    }

private:
    void setArgument(cl_uint index, const Argument& argument)
    {
        if (argument.sampler) {
            cl_sampler sampler = m_cl.createSampler.create(
                m_device.context.get(), cl_bool(argument.sampler->normalized),
                cl_addressing_mode(CL_ADDRESS_CLAMP_TO_EDGE),
                cl_filter_mode(argument.sampler->linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
            m_samplers << own(sampler, m_cl.releaseSampler);
            m_cl.setArgument(m_kernel.get(), index, sizeof(cl_sampler), static_cast<const void*>(&sampler));
        } else if (argument.memory.value(0).kind == MemoryKind::Local) {
            m_cl.setArgument(m_kernel.get(), index, size_t(argument.memory.first().bytes()), nullptr);
        } else {
            m_cl.setArgument(m_kernel.get(), index, size_t(argument.bytes.size()), argument.bytes.constData());
        }
    }

    [[nodiscard]] Owned<cl_event> enqueue(const protocol::Range& range) const
    {
        protocol::Shape groups = range.groups;
        std::array<size_t, 3> offset{};
        if (range.slice) {
            // As the prelude reads them.
            constexpr size_t part = size_t(1) << 30U;
            const auto first = size_t(range.slice->first);
            offset = {first % part, size_t(range.slice->stride - 1),
                      range.squeeze ? size_t(*range.squeeze) : first / part};
            groups = {range.slice->count, 1, 1};
        }
        std::array<size_t, 3> local{};
        std::array<size_t, 3> global{};
        for (int axis = 0; axis < 3; ++axis) {
            local[axis] = size_t(range.local.value(axis, 1));
            global[axis] = local[axis] * size_t(groups.value(axis, 1));
        }
        cl_event event = nullptr;
        m_cl.enqueue(m_queue, m_kernel.get(), cl_uint(groups.size()), offset.data(), global.data(), local.data(), 0U,
                     nullptr, &event);
        return own(event, m_cl.releaseEvent);
    }

    cl_int statusOf(cl_event event) const
    {
        return query<cl_int>(m_cl.eventInfo, event, cl_event_info(CL_EVENT_COMMAND_EXECUTION_STATUS))
            .value_or(CL_COMPLETE);
    }

    /// PoCL compiles a kernel again for each new kind of launch, between queueing it and running it.
    void waitUntilRunning(cl_event event) const
    {
        m_cl.flush(m_queue);
        while (statusOf(event) > CL_RUNNING)
            std::this_thread::sleep_for(std::chrono::microseconds(50));
    }

    std::optional<double> elapsedMs([[maybe_unused]] cl_event event) const
    {
#ifdef Q_OS_MACOS
        // Apple Silicon's profiling reads about 42 times too short.
        return std::nullopt;
#else
        const auto start = query<cl_ulong>(m_cl.profilingInfo, event, cl_profiling_info(CL_PROFILING_COMMAND_START));
        const auto end = query<cl_ulong>(m_cl.profilingInfo, event, cl_profiling_info(CL_PROFILING_COMMAND_END));
        return start && end && *end > *start ? std::optional(double(*end - *start) / 1e6) : std::nullopt;
#endif
    }

    const OpenClDevice& m_device;
    const OpenClApi& m_cl;
    cl_command_queue m_queue;
    qint64 m_groupSize;
    Owned<cl_kernel> m_kernel;
    QList<Owned<cl_sampler>> m_samplers;
};

class OpenClContext : public Context {
public:
    explicit OpenClContext(const OpenClDevice& device)
        : m_device(device),
          m_queue(own(device.cl.createQueue.create(device.context.get(), device.id,
                                                   cl_command_queue_properties(CL_QUEUE_PROFILING_ENABLE)),
                      device.cl.releaseQueue))
    {
    }

    protocol::Capacity capacity() override
    {
        const auto side = [&](cl_device_info which) { return qint64(m_device.info<size_t>(which)); };
        // OpenCL does not tell what is free, so this is all there is.
        return {qint64(m_device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE)),
                qint64(m_device.info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
                {side(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), side(CL_DEVICE_IMAGE2D_MAX_WIDTH),
                 side(CL_DEVICE_IMAGE3D_MAX_WIDTH)}};
    }

    std::unique_ptr<Kernel> build(const protocol::Build& request) override
    {
        return std::make_unique<OpenClKernel>(m_device, m_queue.get(), request);
    }

    std::unique_ptr<Memory> allocate(const MemorySpec& spec) override
    {
        return allocateOpenClMemory(m_device, m_queue.get(), spec);
    }

private:
    OpenClDevice m_device;
    Owned<cl_command_queue> m_queue;
};

} // namespace

std::unique_ptr<Context> openOpenClContext(const OpenClDevice& device)
{
    return std::make_unique<OpenClContext>(device);
}

} // namespace tdr
