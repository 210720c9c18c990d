#pragma once

#include <functional>
#include <set>
#include <span>

#include "core/io/export/bake/bake.h"
#include "core/io/export/csv/csv.h"

namespace covey {

/// Gathers what a scene has and a file lacks.
class Omissions {
public:
    Omissions(const ResolvedScene& scene, const EntityFilter& only)
        : entities_(scene.entities), passes_(only.passesIn(scene)) {}
    /// Starts with what no file of meshes is given.
    explicit Omissions(const Bake& baked);

    void add(const std::string& what) { entryFor(what); }
    void add(const std::string& what, EntityIndex entity);
    /// For each exported entity that has it, if any does.
    void addFor(const std::string& what, const std::function<bool(const ResolvedEntity&)>& has);

    /// As in "particles (fire, smoke)".
    std::vector<std::string> list() const;

private:
    std::set<std::string_view>& entryFor(const std::string& what);

    std::span<const ResolvedEntity> entities_;
    std::vector<bool> passes_;  ///< By entity.
    std::vector<std::pair<std::string, std::set<std::string_view>>> entries_;
};

/// Whether it draws a mesh, and rides on no members.
bool isScenery(const ResolvedEntity& entity);

std::vector<std::string> leftOutOfCsv(const ResolvedScene& scene, const EntityFilter& only, CsvTable table);

}  // namespace covey
