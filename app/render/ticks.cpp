#include "app/render/ticks.h"

#include "core/base/limits.h"

#include <algorithm>
#include <cmath>

namespace wmlab {
namespace {

const std::vector<Millis>& roundSteps() {
    static const std::vector<Millis> steps = [] {
        std::vector<Millis> all{1, 2, 5, 10, 20, 50, 100, 200, 500};
        for (const Millis unit : {kSecond, kMinute}) {
            for (const Millis count : {1, 2, 5, 10, 20, 30})
                all.push_back(count * unit);
        }
        for (const Millis hours : {1, 2, 3, 6, 12})
            all.push_back(hours * kHour);
        for (Millis days = kDay; days < limits::kDuration / 4; days *= 10)
            all.insert(all.end(), {days, 2 * days, 5 * days});
        return all;
    }();
    return steps;
}

} // namespace

Millis TimeAxis::timeAt(double offset) const {
    constexpr Millis kFarthest = limits::kTime + 2 * limits::kDuration;
    const auto whole = static_cast<Millis>(std::clamp(std::floor(offset), -0x1.Fp62, 0x1.Fp62));
    return std::clamp(saturatedDifference(origin, -whole), -kFarthest, kFarthest);
}

double roundNumber(double value) {
    const double power = std::pow(10, std::floor(std::log10(std::max(value, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= value)
            return factor * power;
    }
    return 10 * power;
}

Millis roundDuration(double least) {
    const auto step =
        std::ranges::find_if(roundSteps(), [least](Millis each) { return static_cast<double>(each) >= least; });
    return step != roundSteps().end() ? *step : roundSteps().back();
}

std::vector<Tick> timeTicks(const TimeAxis& axis, double pixels, Millis utcOffset,
                            const std::function<QString(Millis)>& label,
                            const std::function<double(const QString&)>& room) {
    const Millis first = axis.timeAt(std::ceil(axis.lower));
    const Millis last = axis.timeAt(axis.upper);
    for (const Millis step : roundSteps()) {
        const double apart = static_cast<double>(step) * pixels / axis.span();
        if (apart < room({}))
            continue;
        std::vector<Tick> ticks;
        bool fits = true;
        for (Millis time = first + floorMod(-first - utcOffset, step); fits && time <= last; time += step) {
            ticks.push_back({axis.offsetOf(time), label(time)});
            fits = room(ticks.back().label) <= apart;
        }
        if (fits)
            return ticks;
    }
    return {};
}

} // namespace wmlab
