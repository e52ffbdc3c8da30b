#pragma once

#include "app/document/slow_work.h"
#include "app/panels/why/card.h"
#include "app/panels/why/card_column.h"

namespace wmlab {

class Tasks;
struct Finding;

/// A card for each finding, and then for what was assumed. All of it is worked out on a background thread.
class FindingsPanel : public CardColumn {
    Q_OBJECT

public:
    FindingsPanel(Document& document, Tasks& tasks);

    bool isBusy() const { return m_work.isBusy(); }

signals:
    void counted(int findings);
    /// The worst finding's card, which has no title if there is none.
    void verdictChanged(const wmlab::CardContent& content);
    /// The user asked to see a finding's place.
    void plotRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void runChanged();
    Worker::Job examination();
    void present(std::vector<CardContent> contents);
    // These two only build values, and run on the background thread.
    CardContent cardFor(const std::shared_ptr<const Run>& run, const Finding& finding);
    CardContent secondsCard(const QString& text);

    Document& m_document;
    Tasks& m_tasks;
    std::vector<Card*> m_cards;
    SlowWork m_work;
};

} // namespace wmlab
