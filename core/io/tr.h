#pragma once

#include <QCoreApplication>

namespace wmlab {

/// The translation context of sentences made by free functions: `Tr::tr("…")`.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(wmlab::Tr)
};

} // namespace wmlab
