#pragma once

#include "core/compute/driver.h"

#include <map>

namespace tdr {

/// The device memory behind a kernel's arguments, kept from one launch to the next.
class ArgumentSet {
public:
    explicit ArgumentSet(Context& context) : m_context(context) {}

    /// Allocates and fills what is new, frees what is gone, and returns the arguments with their handles in place.
    QList<Argument> bind(QList<Argument> arguments, protocol::Refill refill);

    /// Launch time pays for refilling large buffers: they are refilled once as long was spent launching.
    void noteLaunch(double ms) { m_launchMsSinceRefill += ms; }

    QByteArray read(const QString& name);
    protocol::OutputDigest digest();

private:
    struct Held {
        MemorySpec spec;
        bool readOnly = false;
        std::unique_ptr<Memory> memory;
        QByteArray pattern;
        QByteArray earlierOutput;
    };
    /// An argument's name, and the handle's offset in it.
    using Key = std::pair<QString, int>;

    /// Frees their memory, and returns what filled it.
    std::map<Key, Held> dropUnused(const QList<Argument>& arguments);
    void refillChanged(protocol::Refill refill);
    static void fill(Held& held);

    Context& m_context;
    std::map<Key, Held> m_held;
    double m_refillMs = 0;
    double m_launchMsSinceRefill = 0;
};

} // namespace tdr
