#pragma once

#include <QByteArray>

namespace wmlab::test {

/// A lesson of these steps. With no delay, `a 12` fires [0 s, 10 s) and `a 8` is dropped. Quotes are written ' here.
inline QByteArray lessonOf(const QByteArray& steps) {
    return QByteArray("{'input': [{'at': 0, 'key': 'a', 'ts': 1000}, {'at': 1000, 'key': 'a', 'ts': 12000},"
                      "{'at': 2000, 'key': 'a', 'ts': 8000}], 'until': 3000, 'lesson': {'title': 'T', 'steps': [" +
                      steps + "]}}")
        .replace('\'', '"');
}

inline const QByteArray kDraggingStep =
    "{'text': '?', 'task': {'change': 'arrival', 'event': 2, 'goal': {'late': 0}}, 'reveal': {'text': '!', 'input': ["
    "{'at': 0, 'key': 'a', 'ts': 1000}, {'at': 500, 'key': 'a', 'ts': 8000}, {'at': 1000, 'key': 'a', 'ts': 12000}]}}";

/// A prediction whose answer is B, a task whose solution is 2001 ms, and a prediction that goes on from that.
inline const QByteArray kThreeQuestions =
    "{'text': 'How many?', 'predict': {'answer': '{late}', 'choices': [0, {'is': 1, 'en': 'One'}]},"
    " 'reveal': {'text': 'SECRET'}},"
    "{'text': 'Drop none.', 'task': {'change': 'delay', 'goal': {'late': 0}, 'best': 'least'},"
    " 'reveal': {'text': 'SECRET {delay}', 'stream': {'strategy': {'delay': 2001}}}},"
    "{'text': 'And with {delay}?', 'predict': {'answer': '{late}', 'choices': [0, 1]}, 'reveal': {'text': 'SECRET'}}";

} // namespace wmlab::test
