#include "core/engine/operators/grid_window_type.h"

#include <array>

namespace wmlab {
namespace {

class TumblingType final : public GridWindowType {
public:
    const char* title() const override { return QT_TRANSLATE_NOOP("Tr", "Tumbling window"); }

    std::span<const StageField> fields() const override {
        static constexpr std::array kFields{kSizeField, kOffsetField, kLatenessField};
        return kFields;
    }

    std::optional<WindowGrid> grid(const Stage& stage) const override {
        return WindowGrid{stage.size, stage.size, stage.offset};
    }
};

} // namespace

const StageType& tumblingType() {
    static const TumblingType type;
    return type;
}

} // namespace wmlab
