#pragma once

#include "core/export/listing.h"
#include "core/model/scenario.h"

namespace wmlab {

enum class JavaUse {
    /// Stands alone, takes any Source, and has timestamps in the unit in which they were read.
    View,
    /// Runs beside the other classes of an exported project. ASCII only, and in milliseconds.
    Export
};

/// The file WatermarkJob.java for the scenario's settings. Quick for input of any size.
Listing javaCode(const Scenario& scenario, JavaUse use = JavaUse::View);

} // namespace wmlab
