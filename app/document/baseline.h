#pragma once

#include "app/document/background/worker.h"
#include "core/analysis/compare/comparison.h"

namespace wmlab {

class Document;

/// A second run that the document's run is compared with, on a background thread.
class Baseline : public QObject {
    Q_OBJECT

public:
    enum class Mode {
        Off,
        /// The run as it was when this mode was chosen.
        KeptRun,
        /// The document's scenario, as it changes, under the other version of Flink.
        OtherVersion,
        /// The document's scenario under the other API.
        OtherApi
    };

    explicit Baseline(Document& document);

    Mode mode() const { return m_mode; }
    /// Choosing KeptRun again makes the current run the baseline.
    void setMode(Mode mode);
    /// Null while off, and until the first comparison is done. Its `after` may be older than the document's run.
    const std::shared_ptr<const ComparedRuns>& compared() const { return m_compared; }
    /// Why there is nothing to compare with; empty if there is.
    QString problem() const;
    bool isBusy() const { return m_worker.isBusy(); }

signals:
    void modeChanged();
    void comparedChanged();

private:
    void update();
    void setCompared(std::shared_ptr<const ComparedRuns> compared);

    Document& m_document;
    Mode m_mode = Mode::Off;
    std::shared_ptr<const Run> m_keptRun;
    std::shared_ptr<const ComparedRuns> m_compared;
    Worker m_worker;
};

} // namespace wmlab
