#pragma once

#include "core/query/lanes.h"

#include <QObject>

namespace wmlab {

class Document;

/// The drag of one record. It makes one undo step, or none if the record ends where it began.
///
/// The document gets the next position only when the run of the last one has come. So no run of a long input is started
/// only to be cancelled.
class RecordDrag : public QObject {
    Q_OBJECT

public:
    /// The document's run must be editable, and `row` one that it read as it arrived.
    RecordDrag(Document& document, std::size_t row);

    const Record& original() const { return m_original; }
    const Record& wanted() const { return m_wanted; }
    /// The lane that it is being sent to, if any.
    const std::optional<Lane>& lane() const { return m_lane; }
    /// Whether something else has changed the scenario, which ends the drag.
    bool isOver() const { return m_over; }

    void moveTo(Millis at, Millis ts);
    /// Sends it to that lane, with the times that it had before the drag.
    void moveTo(const Lane& lane);
    void drop();
    void cancel();

signals:
    void refused(const QString& why);

private:
    void applyUnlessRunning();
    RecordEdit editToWanted() const;
    void apply();

    Document& m_document;
    Run m_run;
    std::size_t m_originalRow;
    std::size_t m_row;
    Record m_original;
    Record m_applied;
    Record m_wanted;
    std::optional<Lane> m_lane;
    bool m_editing = false;
    bool m_over = false;
};

} // namespace wmlab
