#pragma once

#include "app/document/document.h"
#include "app/widgets/plain_table.h"

namespace wmlab {

/// What happened up to the playhead, a line each, newest last. It is made from the run, so a slider rewrites it.
class Transcript : public PlainTable {
    Q_OBJECT

public:
    explicit Transcript(Document& document);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {}; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    class Model;

    void refresh();
    void fitColumns();

    Document& m_document;
    Model* m_model;
};

} // namespace wmlab
