#pragma once

#include "core/analysis/report/report.h"

namespace wmlab {

struct ReportPicture {
    QString title;
    QByteArray png;
};

/// A whole report: the pictures stand between the two lists of sections.
struct ReportPage {
    QString title;
    std::vector<Section> before;
    std::vector<ReportPicture> pictures;
    std::vector<Section> after;
};

QString asPlainText(const std::vector<Section>& sections);
// Both embed their pictures, so the file loads nothing. All text is escaped.
QString asHtml(const ReportPage& page);
QString asMarkdown(const ReportPage& page);

} // namespace wmlab
