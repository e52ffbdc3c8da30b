#pragma once

#include <QFrame>

namespace wmlab {

class Tasks;

/// Shows the progress of a long task, with a way to cancel it. It hides itself while there is none.
class TaskBar : public QFrame {
    Q_OBJECT

public:
    explicit TaskBar(Tasks& tasks);
};

} // namespace wmlab
