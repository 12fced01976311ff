#include "core/compute/opencl/opencl_memory.h"

#include "core/compute/fill_pattern.h"

#include <QMap>

#include <array>

namespace tdr {
namespace {

constexpr cl_bool blocking = CL_TRUE;

cl_image_format formatOf(ValueType type)
{
    static const QMap<int, cl_channel_order> orders{{1, CL_R}, {2, CL_RG}, {4, CL_RGBA}};
    static const QMap<Scalar, cl_channel_type> channels{
        {Scalar::Char, CL_SIGNED_INT8},      {Scalar::UChar, CL_UNSIGNED_INT8}, {Scalar::Short, CL_SIGNED_INT16},
        {Scalar::UShort, CL_UNSIGNED_INT16}, {Scalar::Int, CL_SIGNED_INT32},    {Scalar::UInt, CL_UNSIGNED_INT32},
        {Scalar::Half, CL_HALF_FLOAT},       {Scalar::Float, CL_FLOAT},
    };
    return {orders[type.lanes], channels[type.scalar]};
}

/// A buffer, an image, or an image over a buffer.
class OpenClMemory : public Memory {
public:
    OpenClMemory(const OpenClDevice& device, cl_command_queue queue, MemorySpec spec)
        : m_cl(device.cl), m_queue(queue), m_spec(std::move(spec))
    {
        cl_context context = device.context.get();
        constexpr cl_mem_flags flags = CL_MEM_READ_WRITE;
        if (isLinear(m_spec))
            m_buffer =
                own(m_cl.createBuffer.create(context, flags, size_t(m_spec.bytes()), nullptr), m_cl.releaseMemory);
        if (m_spec.kind == MemoryKind::Buffer)
            return;

        constexpr std::array<cl_mem_object_type, 3> types{CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D,
                                                          CL_MEM_OBJECT_IMAGE3D};
        const cl_image_format format = formatOf(m_spec.type);
        const auto [width, height, depth] = regionOf(m_spec);
        cl_image_desc shape{m_buffer ? CL_MEM_OBJECT_IMAGE1D_BUFFER : types.at(m_spec.shape.size() - 1), width, height,
                            depth};
        shape.buffer = m_buffer.get();
        m_image = own(m_cl.createImage.create(context, flags, &format, &shape, nullptr), m_cl.releaseMemory);
    }

    [[nodiscard]] quint64 handle() const override
    {
        return reinterpret_cast<quintptr>(m_image ? m_image.get() : m_buffer.get());
    }

    void write(const QByteArray& bytes) override
    {
        if (!m_buffer)
            return fillImage(bytes);
        m_cl.writeBuffer(m_queue, m_buffer.get(), blocking, size_t(0), size_t(bytes.size()), bytes.constData(), 0U,
                         nullptr, nullptr);
    }

    void repeat(qint64 bytes, qint64 to) override
    {
        m_cl.copyBuffer(m_queue, m_buffer.get(), m_buffer.get(), size_t(0), size_t(to), size_t(bytes), 0U, nullptr,
                        nullptr);
        // Windows may batch queued work under one timeout.
        m_cl.finish(m_queue);
    }

    QByteArray read() override
    {
        QByteArray bytes(m_spec.bytes(), Qt::Uninitialized);
        constexpr std::array<size_t, 3> origin{};
        if (m_buffer)
            m_cl.readBuffer(m_queue, m_buffer.get(), blocking, size_t(0), size_t(bytes.size()), bytes.data(), 0U,
                            nullptr, nullptr);
        else
            m_cl.readImage(m_queue, m_image.get(), blocking, origin.data(), regionOf(m_spec).data(), size_t(0),
                           size_t(0), bytes.data(), 0U, nullptr, nullptr);
        return bytes;
    }

private:
    void fillImage(const QByteArray& pattern) const
    {
        fillInBands(m_spec, pattern, [&](const Band& band) {
            m_cl.writeImage(m_queue, m_image.get(), blocking, band.origin.data(), band.region.data(), size_t(0),
                            size_t(0), band.bytes, 0U, nullptr, nullptr);
        });
    }

    const OpenClApi& m_cl;
    cl_command_queue m_queue;
    MemorySpec m_spec;
    Owned<cl_mem> m_buffer;
    Owned<cl_mem> m_image;
};

} // namespace

std::unique_ptr<Memory> allocateOpenClMemory(const OpenClDevice& device, cl_command_queue queue, const MemorySpec& spec)
{
    return std::make_unique<OpenClMemory>(device, queue, spec);
}

} // namespace tdr
