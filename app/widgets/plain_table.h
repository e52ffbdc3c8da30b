#pragma once

#include <QTableView>

namespace wmlab {

/// A table that reads as a list: no grid or row numbers, and one whole row selected at a time.
class PlainTable : public QTableView {
public:
    PlainTable();

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace wmlab
