#pragma once

#include <QCoreApplication>

/// The translation context of sentences made by free functions: `Tr::tr("…")`.
/// It is in no namespace, because lupdate loses track of namespaces in some C++20 code.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)
};
