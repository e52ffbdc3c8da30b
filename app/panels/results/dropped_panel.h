#pragma once

#include <QWidget>

namespace wmlab {

class Document;
class Tasks;

/// Who is late: Flink's side output event by event, or counted by percentile, partition, hour, key or any field.
class DroppedPanel : public QWidget {
    Q_OBJECT

public:
    DroppedPanel(Document& document, Tasks& tasks);
};

} // namespace wmlab
