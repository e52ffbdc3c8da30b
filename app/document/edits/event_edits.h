#pragma once

#include "core/query/lanes.h"

namespace wmlab {

class Document;
class Tasks;

// The edits of events that the plot offers. Each is one undo step, and throws InputError with nothing changed.
// Rows are those of the scenario's input.

/// Throws unless the rows of `shown` are the document's own, and may be edited.
void requireEditable(const Document& document, const Run& shown);

/// Where the clock stops once a record arrives at `at`: after a new last one it runs on, as after a typed line.
Millis untilWith(const Scenario& scenario, Millis at);
/// Moves the playhead on to a time that it has not reached, so that what happens then is shown.
void advancePlayheadTo(Document& document, Millis at);

/// The new event gets the partition of the event before it, and also its key unless the views are limited to one.
void addEvent(Document& document, Millis at, Millis ts);

/// The edit that sends one record through another partition, and every other through the same as before.
RecordEdit rerouting(const Run& run, std::size_t row, int stream, int partition);

// These two may copy the whole log, and so work in the background.

/// Adds a partition to the record's stream, with that record alone in it.
void moveToNewPartition(Document& document, Tasks& tasks, std::size_t row);
/// Deletes the records of that partition or source subtask from row `first` on.
void deleteRestOfLane(Document& document, Tasks& tasks, const Lane& lane, std::size_t first);

} // namespace wmlab
