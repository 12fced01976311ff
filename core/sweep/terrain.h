#pragma once

#include "core/findings/sweep.h"
#include "core/sweep/slices.h"

namespace tdr {

/// Where in a range the cost lies.
struct Terrain {
    /// The dearest groups found. Empty when cost is even.
    QList<qint64> hotSpots;
    /// The relative cost of equal parts of the range.
    QList<double> regionCosts;
    qint64 positions = 0;
    /// Groups are so slow that the survey timed only the slowest of each place, and not how many of them there are.
    bool isDensityUnseen = false;

    /// The most of the whole cost that this share of the range can hold.
    [[nodiscard]] double costShare(double rangeShare) const;
};

/// Samples the whole range. `probeCount` groups are known to take about `probeMs` together.
Terrain surveyTerrain(const Field& field, qint64 probeCount, double probeMs, double targetMs,
                      const LaunchSlice& launch);

/// Completes a survey that left density unseen, by launching as many neighbours at other places as in the `middle`.
/// True when another place is dearer. `slowestMs` is the time of the slowest group alone.
bool surveyDensity(const Field& field, const Step& middle, double slowestMs, double targetMs, const LaunchSlice& launch,
                   Terrain& terrain);

/// Launches neighbouring groups where they cost the most, and follows that place as the launches grow.
class WorstPlace {
public:
    WorstPlace(const Field& field, const Terrain& terrain, double targetMs, LaunchSlice launch);

    double measure(qint64 count);

private:
    Field m_field;
    bool m_isEven;
    QList<qint64> m_centres;
    double m_targetMs;
    LaunchSlice m_launch;
};

} // namespace tdr
