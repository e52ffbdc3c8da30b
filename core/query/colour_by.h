#pragma once

namespace wmlab {

enum class ColourBy { Partition, Key };

} // namespace wmlab
