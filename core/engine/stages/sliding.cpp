#include "core/engine/stages/grid_window_operator.h"
#include "core/engine/stages/slice_window_operator.h"

#include <array>

namespace wmlab {
namespace {

class SlidingType final : public StageType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Sliding window"); }

    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{kSizeField,
                                            StageField{"slide", &Stage::slide, QT_TRANSLATE_NOOP("Tr", "Slide"),
                                                       StageField::Range::Positive, StageField::Role::Required},
                                            kOffsetField, kLatenessField};
        return kFields;
    }

    KeyedState keeps() const override { return KeyedState::GridWindows; }
    std::optional<WindowGrid> grid(const Stage& stage) const override {
        return WindowGrid{stage.size, stage.slide, stage.offset};
    }
    TimeWindow windowFor(const Stage& stage, Millis time) const override { return grid(stage)->lastWindowFor(time); }

    std::unique_ptr<StageOperator> makeOperator(const Settings& settings, const Stage& stage) const override {
        if (settings.api == Api::Sql)
            return std::make_unique<SliceWindowOperator>(settings, stage);
        return std::make_unique<GridWindowOperator>(settings, stage);
    }
};

} // namespace

const StageType& slidingType() {
    static const SlidingType type;
    return type;
}

} // namespace wmlab
