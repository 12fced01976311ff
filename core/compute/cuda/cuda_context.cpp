#include "core/compute/cuda/cuda_context.h"

#include "core/compute/cuda/cuda_memory.h"

#include <cstring>
#include <future>

namespace tdr {
namespace {

/// The prelude's TdrCut.
struct Cut {
    quint64 first = 0;
    quint64 stride = 0;
    std::array<quint32, 4> grid{};
};

class CudaKernel : public Kernel {
public:
    CudaKernel(CUdevice device, const QByteArray& image, const protocol::Build& request)
    {
        cuda().loadModule(&m_module, image.constData());
        cuda().function(&m_function, m_module, request.symbol.toUtf8().constData());
        // More than 48 KiB of shared memory must be asked for. Where that is refused, the launch says so.
        if (request.sharedBytes > 0) {
            cuda().setFunctionAttribute.attempt(m_function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                int(request.sharedBytes));
        }
        int blocks = 0;
        cuda().occupancy.attempt(&blocks, m_function, int(request.groupSize), size_t(request.sharedBytes));
        m_description = {
            .groupsPerUnit = std::max(1, blocks),
            .maxGroupSize = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
            .maxGroupsInRow = cuda().attribute(device, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
            .privateBytes = attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
        };
        cuda().createEvent(&m_start, 0U);
        cuda().createEvent(&m_end, 0U);
    }

    ~CudaKernel() override
    {
        cuda().destroyEvent.attempt(m_start);
        cuda().destroyEvent.attempt(m_end);
        cuda().unloadModule.attempt(m_module);
    }

    [[nodiscard]] protocol::BuiltKernel describe() const override { return m_description; }

    std::optional<double> launch(const QList<Argument>& arguments, const protocol::Range& range,
                                 const std::function<void()>& started) override
    {
        QList<void*> values;
        for (const Argument& argument : arguments) {
            if (argument.isConstant)
                setConstant(argument);
            else
                values << const_cast<char*>(argument.bytes.constData());
        }
        const auto side = [](const protocol::Shape& shape, int axis) { return unsigned(shape.value(axis, 1)); };
        protocol::Shape grid = range.groups;
        if (range.slice) {
            const Cut cut{quint64(range.slice->first),
                          quint64(range.slice->stride),
                          {side(grid, 0), side(grid, 1), side(grid, 2), quint32(range.squeeze.value_or(0))}};
            cuda().upload(variable("tdr_cut", sizeof cut), &cut, sizeof cut);
            grid = {range.slice->count};
        }
        cuda().synchronize();

        started();
        cuda().recordEvent(m_start, nullptr);
        cuda().launch(m_function, side(grid, 0), side(grid, 1), side(grid, 2), side(range.local, 0),
                      side(range.local, 1), side(range.local, 2), unsigned(range.sharedBytes), nullptr, values.data(),
                      nullptr);
        cuda().recordEvent(m_end, nullptr);
        cuda().waitForEvent(m_end);
        float ms = 0;
        cuda().elapsedTime(&ms, m_start, m_end);
        return ms;
    }

private:
    [[nodiscard]] int attribute(CUfunction_attribute which) const
    {
        int value = 0;
        cuda().functionAttribute(&value, which, m_function);
        return value;
    }

    [[nodiscard]] CUdeviceptr variable(const QString& name, size_t bytes) const
    {
        CUdeviceptr address = 0;
        size_t room = 0;
        cuda().global(&address, &room, m_module, name.toUtf8().constData());
        if (bytes > room)
            throw Failure(tr("The constant %1 holds only %2 bytes.").arg(name, QString::number(room)));
        return address;
    }

    void setConstant(const Argument& argument) const
    {
        if (argument.memory.isEmpty()) {
            const auto bytes = size_t(argument.bytes.size());
            cuda().upload(variable(argument.name, bytes), argument.bytes.constData(), bytes);
            return;
        }
        CUdeviceptr filled = 0;
        std::memcpy(&filled, argument.bytes.constData(), sizeof filled);
        const auto bytes = size_t(argument.memory.first().bytes());
        cuda().copy(variable(argument.name, bytes), filled, bytes);
    }

    CUmodule m_module = nullptr;
    CUfunction m_function = nullptr;
    CUevent m_start = nullptr;
    CUevent m_end = nullptr;
    protocol::BuiltKernel m_description;
};

/// Making the context and compiling each take about a tenth of a second, so they run side by side.
class CudaContext : public Context {
public:
    explicit CudaContext(CUdevice device) : m_device(device), m_target(targetOf(device))
    {
        m_context = std::async(std::launch::async, [device] {
            CUcontext context = nullptr;
            cuda().retainContext(&context, device);
            return context;
        });
    }

    ~CudaContext() override
    {
        m_context.wait();
        cuda().releaseContext.attempt(m_device);
    }

    protocol::Capacity capacity() override
    {
        enter();
        size_t free = 0;
        size_t total = 0;
        cuda().memoryInfo(&free, &total);
        const auto attribute = [&](CUdevice_attribute which) { return cuda().attribute(m_device, which); };
        size_t width = attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH);
        if (cuda().textureWidth)
            cuda().textureWidth(&width, CU_AD_FORMAT_FLOAT, 1U, m_device);
        return {qint64(free),
                std::max(attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
                         attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)),
                {qint64(width), attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH),
                 attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH)}};
    }

    void prepare(const protocol::Program& program) override { compiled(program); }

    std::unique_ptr<Kernel> build(const protocol::Build& request) override
    {
        const QByteArray image = compiled(request.program).get();
        enter();
        return std::make_unique<CudaKernel>(m_device, image, request);
    }

    std::unique_ptr<Memory> allocate(const MemorySpec& spec) override
    {
        enter();
        return allocateCudaMemory(spec);
    }

private:
    void enter() const { cuda().setContext(m_context.get()); }

    std::shared_future<QByteArray> compiled(const protocol::Program& program)
    {
        for (const auto& [known, image] : m_images) {
            if (known == program)
                return image;
        }
        m_images.emplace_back(program,
                              std::async(std::launch::async, compileCuda, program, m_target, CudaOutput::Loadable));
        return m_images.back().second;
    }

    CUdevice m_device;
    CudaTarget m_target;
    std::shared_future<CUcontext> m_context;
    std::vector<std::pair<protocol::Program, std::shared_future<QByteArray>>> m_images;
};

} // namespace

CUdevice deviceAt(const QString& ordinal)
{
    cuda().init(0U);
    CUdevice device = 0;
    cuda().device(&device, ordinal.toInt());
    return device;
}

CudaTarget targetOf(CUdevice device)
{
    CudaTarget target{10 * cuda().attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                      cuda().attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
    cuda().driverVersion(&target.driverVersion);
    return target;
}

std::unique_ptr<Context> openCudaContext(CUdevice device)
{
    return std::make_unique<CudaContext>(device);
}

} // namespace tdr
