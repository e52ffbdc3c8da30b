#pragma once

#include <functional>

class QMenu;

namespace wmlab {

class Document;
class MainWindow;

/// Choosing a view, fitting it, showing the future, and copying or saving its picture.
void addViewActions(QMenu& menu, MainWindow& window, Document& document);

/// The theme and the language. `relabel` is called once another language is in force.
void addAppearanceActions(QMenu& menu, const std::function<void()>& relabel);

} // namespace wmlab
