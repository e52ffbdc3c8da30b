#include "core/engine/operators/grid_window_type.h"

#include <array>

namespace wmlab {
namespace {

class CumulateType final : public GridWindowType {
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
    std::optional<WindowGrid> grid(const Stage& stage) const override {
        return WindowGrid{stage.size, stage.size, stage.offset, stage.step};
    }
};

} // namespace

const StageType& cumulateType() {
    static const CumulateType type;
    return type;
}

} // namespace wmlab
