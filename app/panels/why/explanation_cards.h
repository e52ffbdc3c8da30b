#pragma once

#include "app/panels/why/card.h"
#include "app/panels/why/card_column.h"

#include <memory>

namespace wmlab {

class Document;

/// A card for what is selected, one for the worst finding, and one for the window that waits at the playhead.
class ExplanationCards : public CardColumn {
    Q_OBJECT

public:
    /// With `selectionOnly`, a window that waits is explained only if it is selected.
    explicit ExplanationCards(Document& document, bool selectionOnly = false);
    ~ExplanationCards() override;

    bool isBusy() const;
    void setVerdict(const CardContent& worst, const CardContent& guesses);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Feed;

    void explainSelection();
    void explainPlayhead();
    void showVerdict();

    Document& m_document;
    bool m_selectionOnly;
    /// The selection, and the one before it.
    Item m_latest;
    Item m_before;
    std::unique_ptr<Feed> m_twoRows;
    std::unique_ptr<Feed> m_selected;
    std::unique_ptr<Feed> m_waiting;
    CardContent m_verdict;
    CardContent m_guesses;
    Card* m_verdictCard;
    Card* m_guessesCard;
};

} // namespace wmlab
