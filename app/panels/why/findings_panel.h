#pragma once

#include "app/document/background/slow_work.h"
#include "app/panels/why/card.h"
#include "app/panels/why/card_column.h"

namespace wmlab {

class Tasks;
struct Finding;
struct FindingText;
struct Verdict;

/// A card for each finding, and then for what was assumed. All of it is worked out on a background thread.
class FindingsPanel : public CardColumn {
    Q_OBJECT

public:
    FindingsPanel(Document& document, Tasks& tasks);

    bool isBusy() const { return m_work.isBusy(); }

signals:
    void counted(int findings);
    /// The card of the worst finding, and that of the guesses which could change it. Either may have no title.
    void verdictChanged(const wmlab::CardContent& worst, const wmlab::CardContent& guesses);
    void reportRequested();
    /// The user asked to see a finding's place.
    void plotRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void runChanged();
    Worker::Job examination();
    void present(std::vector<CardContent> contents);
    // These only build values, and run on the background thread.
    CardContent cardFor(const std::shared_ptr<const Run>& run, const Finding& finding, const FindingText& text);
    static CardContent guessesCard(const std::shared_ptr<const Run>& run, const Verdict& verdict);
    CardButton reportButton();
    CardContent secondsCard(const QString& text);

    Document& m_document;
    Tasks& m_tasks;
    std::vector<Card*> m_cards;
    SlowWork m_work;
};

} // namespace wmlab
