#include "core/engine/operators/grid_window_type.h"

#include <array>

namespace wmlab {
namespace {

class SlidingType final : public GridWindowType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Sliding window"); }

    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{kSizeField,
                                            StageField{"slide", &Stage::slide, QT_TRANSLATE_NOOP("Tr", "Slide"),
                                                       StageField::Range::Positive, StageField::Role::Required},
                                            kOffsetField, kLatenessField};
        return kFields;
    }

    std::optional<WindowGrid> grid(const Stage& stage) const override {
        return WindowGrid{stage.size, stage.slide, stage.offset};
    }
};

} // namespace

const StageType& slidingType() {
    static const SlidingType type;
    return type;
}

} // namespace wmlab
