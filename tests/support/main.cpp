#include "tests/support/registry.h"

#include <QCoreApplication>

// Linked only into test programs that have no main of their own.
int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return wmlab::test::runTests(QCoreApplication::arguments());
}
