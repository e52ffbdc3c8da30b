#pragma once

#include "app/document/live/event_generator.h"

#include <QWidget>

namespace wmlab {

/// The controls of one run of the generator. They must not outlive it.
class GeneratorControls : public QWidget {
    Q_OBJECT

public:
    GeneratorControls(EventGenerator::Controls& controls, std::uint32_t seed);

signals:
    void restartRequested(std::uint32_t seed);
};

} // namespace wmlab
