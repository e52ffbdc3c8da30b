#pragma once

#include <cstddef>
#include <vector>

namespace wmlab {

class Document;
class MessageBar;

/// Opens a dialog on the selected record, if there is one.
void editSelectedRecord(Document& document, MessageBar& messages);

/// `rows` are of the document's run, in rising order.
void deleteRecords(Document& document, MessageBar& messages, const std::vector<std::size_t>& rows);

} // namespace wmlab
