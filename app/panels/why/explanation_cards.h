#pragma once

#include "app/panels/why/card_column.h"

#include <memory>

namespace wmlab {

class Document;

/// A card for what is selected, and one for the window that waits at the playhead.
class ExplanationCards : public CardColumn {
    Q_OBJECT

public:
    explicit ExplanationCards(Document& document);
    ~ExplanationCards() override;

    bool isBusy() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Feed;

    void explainSelection();
    void explainPlayhead();

    Document& m_document;
    std::unique_ptr<Feed> m_selected;
    std::unique_ptr<Feed> m_waiting;
};

} // namespace wmlab
