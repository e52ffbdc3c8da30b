#pragma once

#include <QTableView>

namespace wmlab {

/// A table that reads as a list: no grid or row numbers, and one whole row selected at a time.
class PlainTable : public QTableView {
public:
    PlainTable();

    /// Makes each column as wide as its heading and a sample of its cells, since measuring all would be slow.
    void fitColumnsToSample();

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace wmlab
