#include <numeric>

#include "core/io/export/csv/csv.h"
#include "core/present/presenter.h"
#include "core/scene/field_access.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/minds.h"

namespace covey::test {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Counters, EachMemberDrawsItsOwnStartEvenly) {
    const LoadedScene scene = sceneOf(
        {{"a",
          R"("spawner": {"count": 2000}, "stateMachine": {"counters": [{"id": "n", "start": [2, 6]}, {"id": "m", "start": [2, 6]}]})"}});
    const std::vector<double> starts = valuesOf(startOf(scene), "n");
    EXPECT_NEAR(std::ranges::min(starts), 2, 0.02);
    EXPECT_NEAR(std::ranges::max(starts), 6, 0.02);
    EXPECT_NEAR(std::reduce(starts.begin(), starts.end()) / 2000, 4, 0.1);
    EXPECT_EQ(valuesOf(run(scene, 5), "n"), starts);
    EXPECT_NE(valuesOf(startOf(scene), "m"), starts);
    EXPECT_NE(valuesOf(startOf(edited(scene, "settings.seed", "2")), "n"), starts);
}

TEST(Counters, ARateIsExactAtAnyTickRateAndStopsAtTheLimits) {
    for (const int rate : {7, 60, 240}) {
        Trial trial(sceneOf({{"a", R"("agent": {}, "stateMachine": {"counters": [{"id": "up", "rate": 0.2},
            {"id": "capped", "start": 1, "rate": 1, "max": 2.5}, {"id": "floored", "start": 9, "rate": -3, "min": -1}]})"}},
                            filled(R"({"tickRate": %1})", rate)));
        trial.runTo(std::int64_t{5} * rate);
        EXPECT_EQ(valueOf(trial, "up"), 1);
        EXPECT_EQ(valueOf(trial, "capped"), 2.5);
        EXPECT_EQ(valueOf(trial, "floored"), -1);
    }
}

TEST(Counters, AStateOverridesTheRateAndActionsKeepToTheLimits) {
    Trial trial(sceneOf({{"a", R"("agent": {}, "stateMachine": {"counters": [{"id": "n", "rate": 0.2, "max": 3}],
        "states": [{"id": "fill"}, {"id": "drain", "rates": {"n": -1}, "onEnter": [{"type": "addToCounter", "counter": "n", "value": 10}]}],
        "transitions": [{"from": "fill", "to": "drain", "when": [{"type": "value", "name": "n", "is": "atLeast", "value": 1}]}]})"}}));
    EXPECT_EQ(valueOf(trial.runTo(360), "n"), 2);
    EXPECT_THAT(trial.ticksOf("enter drain"), ElementsAre(300));
}

TEST(Counters, ExportAsATableWithTheFacts) {
    const World world =
        run(sceneOf({{"a", R"("spawner": {"count": 2}, "stateMachine": {"counters": [{"id": "n", "rate": 3}]},
        "rules": {"rules": [{"id": "r", "fact": "f", "when": [{"type": "value", "name": "n", "to": 6}]}]})"},
                     {"b", R"("stateMachine": {"counters": [{"id": "big", "start": 999999999}]})"}}),
            30);
    Presenter presenter;
    EXPECT_EQ(
        std::string(csvHeader(CsvTable::Counters)) + csvRows(CsvTable::Counters, presenter, Frame(world), 0.5),
        "tick,time,entity,index,name,value\n30,0.5,a,0,n,1.5\n30,0.5,a,0,f,0.25\n30,0.5,a,1,n,1.5\n30,0.5,a,1,f,0.25\n"
        "30,0.5,b,0,big,999999999\n");
}

TEST(OwnNumbers, BoldnessSetsEachMembersFleeRange) {
    const LoadedScene scene =
        sceneOf({{"a", R"("spawner": {"shape": "ring", "count": 40, "size": [10, 0, 10], "speed": 0},
        "stateMachine": {"counters": [{"id": "bold", "start": [0, 1]}]},
        "behavior": {"goals": [{"id": "g", "type": "flee", "target": "fox", "range": "$bold 8..2"}]})"},
                 {"fox", ""}});
    const World world = run(scene, 1);
    const std::vector<double> boldness = valuesOf(world, "bold");
    for (std::size_t at = 0; at < boldness.size(); ++at)
        EXPECT_EQ(membersOf(world)[at].velocity != Vec3(0), boldness[at] < 0.5) << boldness[at];
}

TEST(OwnNumbers, EachMemberFlocksWithinItsOwnRadius) {
    for (const char* order : {"together", "inTurn"}) {
        const LoadedScene scene = sceneOf({{"a", filled(R"("spawner": {"count": 60, "size": [12, 0, 12], "speed": 0},
            "stateMachine": {"counters": [{"id": "r", "start": [0, 2]}]}, "agent": {"maxAcceleration": 0.001},
            "behavior": {"order": "%1", "goals": [{"id": "g", "type": "separate", "radius": "$r"}]})",
                                                        order)}});
        const std::vector<MemberState> start = membersOf(startOf(scene));
        const World world = run(scene, 1);
        for (std::size_t at = 0; at < start.size(); ++at) {
            const double radius = valuesOf(world, "r")[at];
            const auto near = std::ranges::count_if(start, [&](const MemberState& other) {
                return glm::distance(other.position, start[at].position) < radius;
            });
            EXPECT_EQ(membersOf(world)[at].velocity != Vec3(0), near > 1) << order << at;
        }
    }
}

namespace {

/// The paths of the numbers that a record has and that members can have their own of.
void listOwnNumbers(const TypeDescriptor& descriptor, const Value& record, const std::string& path,
                    std::vector<std::pair<std::string, double>>& found) {
    for (const Field& field : descriptor.fields) {
        const std::string own = path + '.' + std::string(field.key);
        const Value& value = TypeDescriptor::valueOf(field, record);
        if (field.isPerMember && value.isNumber()) found.emplace_back(own, value.number());
        for (const auto& [name, number] : field.isPerMember ? value.members() : Value::Object())
            found.emplace_back(filled("%1.%2", own, name), number.number());
        if (field.type == FieldType::Record && value.isObject())
            listOwnNumbers(*field.descriptors[0], value, own, found);
        for (std::size_t at = 0; field.type == FieldType::List && at < value.items().size(); ++at)
            listOwnNumbers(*field.descriptorOf(value.items()[at]), value.items()[at],
                           own + '.' + stepOf(field, value.items()[at], at), found);
    }
}

std::string tablesOf(const LoadedScene& scene) {
    std::string rows;
    Presenter presenter;
    Trial trial(scene);
    trial.runTo(90, [&] {
        for (const CsvTable table : {CsvTable::Events, CsvTable::Agents, CsvTable::Counters, CsvTable::Particles})
            if (table == CsvTable::Events || trial.tick() == 90)
                rows += csvRows(table, presenter, Frame(trial.world()), 0);
    });
    return rows;
}

}  // namespace

// The counter's largest value is far from the one that it has, so that a field that took its stand-in would show.
TEST(OwnNumbers, EveryFieldThatSaysSoTakesACounterAsItWouldTheNumber) {
    const LoadedScene all = loadFile("tests/scenes/minds/every-own-number.covey.json");
    std::vector<std::pair<std::string, double>> numbers;
    listOwnNumbers(Components::descriptor(), all.scene.find("a")->components(), "a", numbers);
    ASSERT_GT(numbers.size(), 75);
    for (const auto& [path, number] : numbers) {
        if (path.starts_with("a.stateMachine.counters.own")) continue;
        const LoadedScene shared = edited(all, "a.stateMachine.counters.own.start", writeJsonLine(number));
        EXPECT_TRUE(tablesOf(edited(shared, path, R"("$own")")) == tablesOf(shared)) << path;
    }
}

TEST(OwnNumbers, DriveColorSizeAndParticles) {
    const LoadedScene scene =
        sceneOf({{"a", R"("spawner": {"count": 5}, "agent": {"plane": "xz"},
        "stateMachine": {"counters": [{"id": "n", "start": [0, 1]}]},
        "appearance": {"shape": "walker", "scale": "$n 1..3", "colorBy": "n", "colorRamp": [[0, "#000000"], [1, "#ff0000"]]})"},
                 {"puffs", R"("emitter": {"rate": "$n 0..100", "lifetime": 9})", R"("parent": "a")"}});
    const World world = run(scene, 120);
    const DrawList list = drawListOf(world);
    const InstanceSet& set = *list.membersOf(0);
    for (const Instance& member : set.instances) {
        const double own = valuesOf(world, "n")[member.index];
        const AffineTransform drawn = member.scaledPose() * set.local * set.fit;
        EXPECT_NEAR(member.color.r, own, 1e-6);
        EXPECT_NEAR(glm::length(drawn.x), 0.25 * (1 + 2 * own), 1e-5);
        EXPECT_NEAR(drawn.point({0, -1, 0}).y, membersOf(world)[member.index].position.y - 0.25, 1e-5);
        EXPECT_NEAR(double(std::ranges::count(particlesOf(world).living(), member.index, &Particle::member)), 200 * own,
                    1);
    }
}

TEST(OwnNumbers, APropertyTakesARangeAndFollowsItsKeys) {
    Trial trial(sceneOf(
        {{"a",
          R"("properties": {"values": [{"id": "p", "value": 0}]}, "agent": {"maxSpeed": "$p 1..3", "minSpeed": "$p 1..3"},
        "animation": {"tracks": [{"field": "properties.values.p.value", "keys": [[0, 0, "linear"], [1, 1]]}]})"}}));
    EXPECT_NEAR(glm::length(trial.runTo(30).velocity()), 2, 1e-5);
}

TEST(OwnNumbers, MistakesAreNamed) {
    const std::string counter = R"(, "stateMachine": {"counters": [{"id": "n", "start": 3}]})";
    EXPECT_THAT(problemsOf(R"("agent": {"radius": "$n"})" + counter),
                HasSubstr("a.agent.radius: all members share this field"));
    EXPECT_THAT(problemsOf(R"("agent": {"maxSpeed": "$m"})" + counter), HasSubstr("no such counter or fact"));
    EXPECT_THAT(problemsOf(R"("agent": {"maxSpeed": "$n 0,5..2"})" + counter), HasSubstr("$fear 0.5..3"));
    EXPECT_EQ(problemsOf(R"("agent": {"minSpeed": 4, "maxSpeed": "$n"})" + counter), "");
    EXPECT_THAT(problemsOf(R"("rules": {"rules": [{"id": "r", "fact": "n"}]})" + counter),
                HasSubstr("a counter has this name"));

    const std::string shadowed =
        R"("properties": {"values": [{"id": "n", "value": 2}]}, "agent": {"minSpeed": "$n"})" + counter;
    EXPECT_THAT(problemsOf(shadowed), HasSubstr("means the property"));
    EXPECT_FLOAT_EQ(glm::length(Trial(load(soloText(shadowed))).runTo(1).velocity()), 2);
}

}  // namespace covey::test
