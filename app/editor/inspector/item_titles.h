#pragma once

#include <QString>
#include "core/scene/scene.h"

namespace covey {

struct Field;

/// A transition's conditions in words, such as "Fox closer than 2 m".
QString conditionsOf(const Value& transition, const Scene& scene);

/// A field in words, such as "Seek: Weight". `path` is within `components`, which are an entity's merged ones.
QString titleOfField(const Value& components, const std::string& path);

/// One condition, or another item of this list, in a few words.
QString wordsOf(const Field& list, const Value& item, const Scene& scene);
/// What a term measures, without its ramp.
QString subjectOfTerm(const Value& term, const Scene& scene);
/// A rule's fact and what that follows from.
QString termsOf(const Value& rule, const Scene& scene);
/// Its name or, without one, its type and whatever tells it from the other `goals`.
QString titleOfGoal(const Value& goals, const Value& goal, const Scene& scene);

}  // namespace covey
