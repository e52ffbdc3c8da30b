#pragma once

#include "core/sql/job.h"
#include "core/sql/table.h"

namespace wmlab::sql {

/// One place where a query reads a table.
struct Scan {
    std::shared_ptr<const Table> table;
    Options hints;
};

/// A column of a relation.
struct Attribute {
    enum class Role { Plain, RowTime, ProcTime, WindowStart, WindowEnd, WindowTime, Sum };

    QString qualifier;
    QString name;
    Role role = Role::Plain;
    /// For each scan, the table's column that the attribute comes from. Empty where there is not exactly one.
    QStringList origins;
    /// It is an expression, and so its value is not the value of its origin.
    bool isComputed = false;
    /// The literal, if all rows have the same value.
    QString constant;

    bool isTime() const { return role == Role::RowTime || role == Role::ProcTime || role == Role::WindowTime; }
};

struct PlannedStage {
    Stage stage;
    int line = 0;
    /// By the name of the stage's field.
    std::multimap<QString, SqlAnchor> anchors;
    std::vector<Attribute> keys;
    /// It is written in the older form, GROUP BY TUMBLE(…).
    bool isGroupWindow = false;
};

/// An operator of the query that the lab does not have.
struct MissingOperator {
    int line;
    /// Translated: `a Top-N`.
    QString name;
    /// Translated sentences on what it means for time. May be empty.
    QString why;
    /// It uses time, or brings in other operators that do. So the job is incomplete even if it is the last operator.
    bool usesTime = false;
};

/// When it matters that a part of the query is not run.
enum class Matters { Never, BeforeAStage, Always };

/// What a table, a view or a query gives, as far as the lab runs it.
struct Relation {
    struct Omission {
        int line;
        QString what;
        Matters matters;
        std::size_t stagesBefore;
    };

    std::vector<Scan> scans;
    std::vector<PlannedStage> stages;
    std::vector<Attribute> attributes;
    /// The windows that a window function has assigned. They become a stage when a GROUP BY or a join uses them.
    std::optional<PlannedStage> window;
    /// The time that the first stage uses.
    std::optional<Attribute> time;
    /// The column whose sum the stages compute.
    std::optional<Attribute> summed;
    /// The first missing operator whose output has no event time. No stage can follow it.
    std::optional<MissingOperator> end;
    /// The last missing operator that keeps each row's time, and so could be skipped.
    std::optional<MissingOperator> skipped;
    std::vector<Omission> omissions;
    /// Sentences, by line, on parts that are run exactly, but look different in the lab.
    std::vector<std::pair<int, QString>> notes;

    /// Nothing if the path is none of its attributes, nor a field of one.
    std::optional<Attribute> resolve(const QStringList& path) const;
    /// The attribute that an expression gives. If it uses just one column, it has that column's origins.
    Attribute attributeOf(Tokens expression) const;
    /// The attribute that the window function `user` takes as its time. If it cannot be that, this ends the relation.
    std::optional<Attribute> timeFor(Tokens expression, const QString& user);
    /// Why the attribute is not a time attribute, in translated sentences.
    QString whyNoTime(const Attribute& attribute) const;

    void addStage(PlannedStage planned);
    void endAt(const MissingOperator& missing);
    void skip(const MissingOperator& missing);
    void leaveOut(int line, const QString& what, Matters matters);
    /// Lists tokens that the planner had no use for, by quoting them. There may be none.
    void leaveOut(Tokens unused, Matters matters);
    /// Adds the omissions and notes of another input of the same operator.
    void addRemarksOf(const Relation& other);
    /// Whether it has a stage, or a missing operator that uses time.
    bool usesTime() const { return !stages.empty() || (end && end->usesTime); }
};

Relation relationOf(const Scan& scan);

SqlAnchor anchorOf(Tokens tokens);

/// The job of a query. `configuration` is what was SET before it. Throws InputError if the lab can run none of it.
SqlJob jobOf(Relation query, int line, const Options& configuration, const QString& script);

} // namespace wmlab::sql
