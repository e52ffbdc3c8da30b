#pragma once

namespace wmlab {

/// Gives the application its names, style, font and the theme that the user last chose.
void setUpAppearance();

bool isDarkTheme();
/// Applies to every window, and is remembered.
void setDarkTheme(bool dark);

inline constexpr int kUsualFontSize = 13;
/// For the whole program. Lines and marks grow with it.
void setFontSize(int pixels);

} // namespace wmlab
