#pragma once

#include <QWidget>

namespace wmlab {

class Document;
class Tasks;

/// The dropped events, one by one or counted by percentile, partition, hour, key or any field.
class DroppedPanel : public QWidget {
    Q_OBJECT

public:
    DroppedPanel(Document& document, Tasks& tasks);
};

} // namespace wmlab
