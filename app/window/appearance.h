#pragma once

namespace wmlab {

/// Gives the application its names, style, type and the theme that the user last chose.
void setUpAppearance();

bool isDarkTheme();
/// Applies to every window, and is remembered.
void setDarkTheme(bool dark);

/// Large type, which makes lines and marks heavier too.
void setLargeType(bool large);

} // namespace wmlab
