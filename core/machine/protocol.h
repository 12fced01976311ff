#pragma once

// What tdrscope asks of its worker. Each message is one line of JSON: {"op", "request"} one way, and {"reply"} or
// {"failure"} back. While a launch is being answered, {"started"} marks the moment it went to the device.

#include "core/machine/probed_device.h"
#include "core/workload/argument.h"
#include "core/workload/kernel_signature.h"

namespace tdr::protocol {

using Shape = QList<qint64>;

/// A Runtime's address is a driver's name and that driver's own word for the device.
inline QString addressOf(const QString& driver, const QString& device)
{
    return driver + '|' + device;
}
inline QString driverOf(const QString& address)
{
    return address.section('|', 0, 0);
}
inline QString deviceOf(const QString& address)
{
    return address.section('|', 1);
}

struct Nothing {
    static void fields(auto& /*self*/, auto&& /*field*/) {}
};

/// Names the drivers that can be loaded one at a time, and loads none.
struct NameDrivers : Nothing {
    static constexpr auto op = "name_drivers";
    using Reply = QStringList;
};

struct DeviceList {
    QList<ProbedDevice> devices;
    QStringList problems;

    static void fields(auto& self, auto&& field)
    {
        field("devices", self.devices);
        field("problems", self.problems);
    }
};

struct ListDevices {
    static constexpr auto op = "list";
    using Reply = DeviceList;
    /// Empty for all.
    QString driver;

    static void fields(auto& self, auto&& field) { field("driver", self.driver); }
};

struct Program {
    /// A Runtime's address, or only an API's name where no device is needed.
    QString address;
    QString source;
    /// Where includes are looked for.
    QString folder;
    /// Only a template needs naming before it is compiled.
    QString entry;
    QStringList options;

    bool operator==(const Program&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("address", self.address);
        field("source", self.source);
        field("folder", self.folder);
        field("entry", self.entry);
        field("options", self.options);
    }
};

struct Inspect : Program {
    static constexpr auto op = "inspect";
    using Reply = QList<KernelSignature>;
};

/// Starts opening the device and compiling in the background, where the API allows it.
struct Prepare : Program {
    static constexpr auto op = "prepare";
    using Reply = Nothing;
};

struct Capacity {
    qint64 freeBytes = 0;
    qint64 localBytes = 0;
    /// The longest side of a texture of one, two and three dimensions.
    Shape textureSides;

    static void fields(auto& self, auto&& field)
    {
        field("free_bytes", self.freeBytes);
        field("local_bytes", self.localBytes);
        field("texture_sides", self.textureSides);
    }
};

struct Open {
    static constexpr auto op = "open";
    using Reply = Capacity;
    QString address;

    static void fields(auto& self, auto&& field) { field("address", self.address); }
};

struct BuiltKernel {
    int id = 0;
    /// How many groups one compute unit runs at once.
    qint64 groupsPerUnit = 1;
    qint64 maxGroupSize = 0;
    qint64 maxGroupsInRow = 0;
    /// Memory for each work-item that did not fit in registers.
    qint64 privateBytes = 0;

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("groups_per_unit", self.groupsPerUnit);
        field("max_group_size", self.maxGroupSize);
        field("max_groups_in_row", self.maxGroupsInRow);
        field("private_bytes", self.privateBytes);
    }
};

struct Build {
    static constexpr auto op = "build";
    using Reply = BuiltKernel;
    Program program;
    QString symbol;
    qint64 groupSize = 1;
    qint64 sharedBytes = 0;

    bool operator==(const Build&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("program", self.program);
        field("symbol", self.symbol);
        field("group_size", self.groupSize);
        field("shared_bytes", self.sharedBytes);
    }
};

/// Some of a range's groups, which are numbered along x, then y, then z.
struct Slice {
    qint64 first = 0;
    qint64 stride = 1;
    qint64 count = 1;

    [[nodiscard]] qint64 last() const { return first + stride * (count - 1); }
    static void fields(auto& self, auto&& field)
    {
        field("first", self.first);
        field("stride", self.stride);
        field("count", self.count);
    }
};

struct Range {
    Shape groups;
    Shape local;
    qint64 sharedBytes = 0;
    /// Needs a kernel built with its API's prelude. Absent for the whole range.
    std::optional<Slice> slice;
    /// For a slice of a kernel that was built with its API's squeeze.txt, the word that it reads.
    std::optional<qint64> squeeze;

    static void fields(auto& self, auto&& field)
    {
        field("groups", self.groups);
        field("local", self.local);
        field("shared_bytes", self.sharedBytes);
        field("slice", self.slice);
        field("squeeze", self.squeeze);
    }
};

/// Which of the buffers that a kernel may have changed are filled again before a launch.
enum class Refill { All, WhereCheap, None };
constexpr auto jsonNames(Refill /*unused*/)
{
    return std::array{"all", "where-cheap", "none"};
}

struct Timing {
    /// Absent where the device's own clock cannot be trusted.
    std::optional<double> eventMs;
    double wallMs = 0;

    static void fields(auto& self, auto&& field)
    {
        field("event_ms", self.eventMs);
        field("wall_ms", self.wallMs);
    }
};

/// Memory is kept from one launch to the next for as long as its description stays the same.
struct Launch {
    static constexpr auto op = "launch";
    using Reply = Timing;
    int kernel = 0;
    QList<Argument> arguments;
    Range range;
    Refill refill = Refill::WhereCheap;

    static void fields(auto& self, auto&& field)
    {
        field("kernel", self.kernel);
        field("arguments", self.arguments);
        field("range", self.range);
        field("refill", self.refill);
    }
};

struct ReadBuffer {
    static constexpr auto op = "read";
    using Reply = QByteArray;
    QString name;

    static void fields(auto& self, auto&& field) { field("name", self.name); }
};

enum class Likeness { Same, WithinRounding, Different };
constexpr auto jsonNames(Likeness /*unused*/)
{
    return std::array{"same", "within-rounding", "different"};
}

struct OutputDigest {
    bool touched = false;
    /// Something other than NaN was written.
    bool hasNumbers = false;
    /// To the output at the digest before this one.
    Likeness likeness = Likeness::Different;

    static void fields(auto& self, auto&& field)
    {
        field("touched", self.touched);
        field("has_numbers", self.hasNumbers);
        field("likeness", self.likeness);
    }
};

struct Digest : Nothing {
    static constexpr auto op = "digest";
    using Reply = OutputDigest;
};

/// Frees all memory, kernels and contexts.
struct Release : Nothing {
    static constexpr auto op = "release";
    using Reply = Nothing;
};

} // namespace tdr::protocol
