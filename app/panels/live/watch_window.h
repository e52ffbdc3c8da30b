#pragma once

#include <QDialog>

class QComboBox;
class QLineEdit;
class QScrollArea;

namespace wmlab {

class JobGraphView;
class LagChart;
class MainWindow;
class TextLabel;
class WatchSession;
struct Sample;

/// What was observed of a running Flink job. It is apart from the main window, which shows runs.
class WatchWindow : public QDialog {
    Q_OBJECT

public:
    /// Shows the main window's, which is made if there is none.
    static WatchWindow& of(MainWindow& window);

    void watch(const QString& address);
    void openSamples(const QString& path);
    /// Stops the watch. The samples stay.
    void reject() override;

private:
    explicit WatchWindow(MainWindow& window);
    QLayout* makeControls();
    void start(const QString& job);
    void refresh();
    void showSamples();
    void choose(std::size_t vertex);
    void askForFile(bool saves);

    MainWindow& m_window;
    WatchSession& m_session;
    QLineEdit* m_address;
    QComboBox* m_jobs;
    QPushButton* m_toggle;
    QPushButton* m_save;
    QPushButton* m_toLab;
    TextLabel* m_problem;
    TextLabel* m_title;
    TextLabel* m_verdict;
    TextLabel* m_note;
    JobGraphView* m_graph;
    QScrollArea* m_graphArea;
    QComboBox* m_shown;
    LagChart* m_chart;
    std::shared_ptr<const Sample> m_last;
};

} // namespace wmlab
