#include "app/inject/cuda/timings.h"

#include <cstdlib>
#include <memory>

namespace tdr::inject::cuda {
namespace {

constexpr Api api = Api::Cuda;

/// Every version of the kernel record, from CUDA 9's to CUDA 13's, begins with the fields of this one.
using KernelRecord = CUpti_ActivityKernel4;
/// CUDA 11 added the fields that say which graph a kernel belongs to.
using GraphKernelRecord = CUpti_ActivityKernel5;
static_assert(sizeof(KernelRecord) == 144 && offsetof(KernelRecord, name) == 104 &&
              offsetof(GraphKernelRecord, graphNodeId) == 144);
constexpr uint32_t oldestVersion = 10;
constexpr uint32_t firstVersionWithGraphs = 13;
constexpr uint32_t firstUnknownVersion = 140000;

/// CUPTI holds a buffer back until all its kernels have finished, so a kernel that hangs would hide the times of those
/// before it, and they would look as guilty. This is room for one record of any version, and never for two.
/// Larger buffers are quicker, but reading their records before CUPTI hands them back gives false times.
constexpr size_t oneRecordBytes = 2 * sizeof(KernelRecord) - 8;

struct State {
    Cupti cupti;
    uint32_t version = 0;
    std::unique_ptr<Collector> collector;
    std::atomic<int64_t> buffersLent = 0;
    std::atomic<bool> graphsMayBeOpen = false;
};

State& state()
{
    static auto* const only = new State;
    return *only;
}

void record(const KernelRecord& kernel)
{
    const uint64_t node =
        state().version >= firstVersionWithGraphs ? reinterpret_cast<const GraphKernelRecord&>(kernel).graphNodeId : 0;
    const bool finished = kernel.start != 0 && kernel.end >= kernel.start;
    // A graph's launch does not say which kernels it holds, so the unfinished ones are news.
    if (!kernel.name || (!finished && node == 0))
        return;
    // A node's id is its graph's in the high half, and its own in the low.
    const uint32_t part = node == 0 ? 0 : (uint32_t(node >> 32) << 20) + uint32_t(node) + 1;
    write({.kind = finished ? Kind::Finished : Kind::Launched,
           .api = api,
           .launch = kernel.correlationId,
           .durationNs = finished ? kernel.end - kernel.start : 0,
           .part = part,
           .name = intern(kernel.name),
           .shape = shapeOf({unsigned(kernel.gridX), unsigned(kernel.gridY), unsigned(kernel.gridZ)},
                            {unsigned(kernel.blockX), unsigned(kernel.blockY), unsigned(kernel.blockZ)})});
    if (node != 0)
        state().graphsMayBeOpen = true;
}

void CUPTIAPI lend(uint8_t** bytes, size_t* size, size_t* maxRecords)
{
    *bytes = static_cast<uint8_t*>(std::malloc(oneRecordBytes));
    *size = *bytes ? oneRecordBytes : 0;
    *maxRecords = 0;
    state().buffersLent += *bytes ? 1 : 0;
}

void CUPTIAPI takeBack(CUcontext /*context*/, uint32_t /*stream*/, uint8_t* bytes, size_t /*size*/, size_t validBytes)
{
    if (!bytes)
        return;
    guarded(api, [&] {
        for (CUpti_Activity* next = nullptr; state().cupti.nextRecord(bytes, validBytes, &next) == CUPTI_SUCCESS;) {
            if (next->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
                record(*reinterpret_cast<const KernelRecord*>(next));
        }
    });
    std::free(bytes);
    --state().buffersLent;
}

void collect(bool last)
{
    const uint64_t beganNs = records::nowNs();
    state().cupti.flushAll(last ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    if ((last || state().buffersLent == 0) && state().graphsMayBeOpen.exchange(false))
        write({.kind = Kind::GraphsTold, .api = api, .timeNs = beganNs});
}

} // namespace

CUptiResult startTimings(const Cupti& library)
{
    state().cupti = library;
    library.getVersion(&state().version);
    const bool known = state().version >= oldestVersion && state().version < firstUnknownVersion;
    if (known) {
        // Times that are kept in the GPU's own memory are lost with the context, just when they are needed.
        uint8_t inHostMemory = 1;
        size_t size = sizeof inHostMemory;
        library.setAttribute(CUPTI_ACTIVITY_ATTR_MEM_ALLOCATION_TYPE_HOST_PINNED, &size, &inHostMemory);
        CUptiResult result = library.registerBuffers(lend, takeBack);
        if (result == CUPTI_SUCCESS)
            result = library.enableActivity(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
        if (result != CUPTI_SUCCESS)
            return result;
        // Left to itself, CUPTI wakes its own thread for every full buffer, on the time of the thread that launches.
        if (library.setFlushPeriod)
            library.setFlushPeriod(1000);
    } else {
        notify(api, Notice::CuptiUnknownVersion, state().version);
    }
    state().collector = std::make_unique<Collector>(api, known ? collect : [](bool) {});
    state().collector->start();
    return CUPTI_SUCCESS;
}

Collector& timingCollector()
{
    return *state().collector;
}

records::Shape shapeOf(const std::array<unsigned, 3>& grid, const std::array<unsigned, 3>& block)
{
    records::Shape shape{.local = block};
    for (size_t axis = 0; axis < grid.size(); ++axis)
        shape.global[axis] = uint64_t(grid[axis]) * block[axis];
    return shape;
}

} // namespace tdr::inject::cuda
