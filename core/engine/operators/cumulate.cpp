#include "core/engine/operators/slice_window_operator.h"

#include <array>

namespace wmlab {
namespace {

class CumulateType final : public StageType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Cumulating window"); }
    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{kSizeField,
                                            StageField{"step", &Stage::step, QT_TRANSLATE_NOOP("Tr", "Step"),
                                                       StageField::Range::Positive, StageField::Role::Required},
                                            kOffsetField};
        return kFields;
    }
    bool existsIn(Api api) const override { return api == Api::Sql; }
    KeyedState keyedState() const override { return KeyedState::GridWindows; }
    std::optional<WindowGrid> grid(const Stage& stage) const override {
        return WindowGrid{stage.size, stage.size, stage.offset, stage.step};
    }
    TimeWindow windowFor(const Stage& stage, Millis time) const override { return grid(stage)->lastWindowFor(time); }
    std::unique_ptr<StageOperator> makeOperator(const Settings& settings, const Stage& stage) const override {
        return std::make_unique<SliceWindowOperator>(settings, stage);
    }
};

} // namespace

const StageType& cumulateType() {
    static const CumulateType type;
    return type;
}

} // namespace wmlab
