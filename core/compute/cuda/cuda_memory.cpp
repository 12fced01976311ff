#include "core/compute/cuda/cuda_memory.h"

#include "core/compute/cuda/cuda_api.h"
#include "core/compute/fill_pattern.h"

#include <QMap>

namespace tdr {
namespace {

CUarray_format formatOf(ValueType type)
{
    static const QMap<Scalar, CUarray_format> formats{
        {Scalar::Char, CU_AD_FORMAT_SIGNED_INT8},   {Scalar::UChar, CU_AD_FORMAT_UNSIGNED_INT8},
        {Scalar::Short, CU_AD_FORMAT_SIGNED_INT16}, {Scalar::UShort, CU_AD_FORMAT_UNSIGNED_INT16},
        {Scalar::Int, CU_AD_FORMAT_SIGNED_INT32},   {Scalar::UInt, CU_AD_FORMAT_UNSIGNED_INT32},
        {Scalar::Half, CU_AD_FORMAT_HALF},          {Scalar::Float, CU_AD_FORMAT_FLOAT},
    };
    return formats[type.scalar];
}

/// Linear memory or an array, with a texture or surface object over it where the kernel takes one.
class CudaMemory : public Memory {
public:
    explicit CudaMemory(MemorySpec spec) : m_spec(std::move(spec))
    {
        const CUDA_RESOURCE_DESC resource = isLinear(m_spec) ? allocateLinear() : allocateArray();
        if (m_spec.kind == MemoryKind::Surface)
            cuda().createSurface(&m_object, &resource);
        if (m_spec.kind == MemoryKind::Texture) {
            CUDA_TEXTURE_DESC texture{};
            std::fill_n(texture.addressMode, 3, CU_TR_ADDRESS_MODE_CLAMP);
            texture.flags = m_spec.type.isFloating() ? 0 : CU_TRSF_READ_AS_INTEGER;
            cuda().createTexture(&m_object, &resource, &texture, nullptr);
        }
    }

    ~CudaMemory() override
    {
        if (m_spec.kind == MemoryKind::Surface)
            cuda().destroySurface.attempt(m_object);
        if (m_spec.kind == MemoryKind::Texture)
            cuda().destroyTexture.attempt(m_object);
        if (m_array)
            cuda().destroyArray.attempt(m_array);
        else
            cuda().free.attempt(m_address);
    }

    [[nodiscard]] quint64 handle() const override { return m_spec.kind == MemoryKind::Buffer ? m_address : m_object; }

    void write(const QByteArray& bytes) override
    {
        if (!m_array) {
            cuda().upload(m_address, bytes.constData(), size_t(bytes.size()));
            return;
        }
        fillInBands(m_spec, bytes, [&](const Band& band) {
            CUDA_MEMCPY3D copy = copyOf(band.region, CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_ARRAY);
            copy.srcHost = band.bytes;
            copy.dstArray = m_array;
            copy.dstXInBytes = band.origin[0] * size_t(m_spec.type.bytes());
            copy.dstY = band.origin[1];
            copy.dstZ = band.origin[2];
            cuda().copy3D(&copy);
        });
    }

    void repeat(qint64 bytes, qint64 to) override
    {
        cuda().copy(m_address + to, m_address, size_t(bytes));
        // Windows may batch queued work under one timeout.
        cuda().synchronize();
    }

    QByteArray read() override
    {
        QByteArray bytes(m_spec.bytes(), Qt::Uninitialized);
        if (!m_array) {
            cuda().download(bytes.data(), m_address, size_t(bytes.size()));
            return bytes;
        }
        CUDA_MEMCPY3D copy = copyOf(regionOf(m_spec), CU_MEMORYTYPE_ARRAY, CU_MEMORYTYPE_HOST);
        copy.srcArray = m_array;
        copy.dstHost = bytes.data();
        cuda().copy3D(&copy);
        return bytes;
    }

private:
    CUDA_RESOURCE_DESC allocateLinear()
    {
        cuda().allocate(&m_address, size_t(m_spec.bytes()));
        CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_LINEAR};
        resource.res.linear = {m_address, formatOf(m_spec.type), unsigned(m_spec.type.lanes), size_t(m_spec.bytes())};
        return resource;
    }

    CUDA_RESOURCE_DESC allocateArray()
    {
        const CUDA_ARRAY3D_DESCRIPTOR array{size_t(m_spec.shape[0]),       size_t(m_spec.shape.value(1)),
                                            size_t(m_spec.shape.value(2)), formatOf(m_spec.type),
                                            unsigned(m_spec.type.lanes),   CUDA_ARRAY3D_SURFACE_LDST};
        cuda().createArray(&m_array, &array);
        CUDA_RESOURCE_DESC resource{.resType = CU_RESOURCE_TYPE_ARRAY};
        resource.res.array.hArray = m_array;
        return resource;
    }

    [[nodiscard]] CUDA_MEMCPY3D copyOf(const std::array<size_t, 3>& region, CUmemorytype from, CUmemorytype to) const
    {
        CUDA_MEMCPY3D copy{.srcMemoryType = from, .dstMemoryType = to};
        copy.WidthInBytes = copy.srcPitch = copy.dstPitch = region[0] * size_t(m_spec.type.bytes());
        copy.Height = copy.srcHeight = copy.dstHeight = region[1];
        copy.Depth = region[2];
        return copy;
    }

    MemorySpec m_spec;
    CUdeviceptr m_address = 0;
    CUarray m_array = nullptr;
    CUtexObject m_object = 0;
};

} // namespace

std::unique_ptr<Memory> allocateCudaMemory(const MemorySpec& spec)
{
    return std::make_unique<CudaMemory>(spec);
}

} // namespace tdr
