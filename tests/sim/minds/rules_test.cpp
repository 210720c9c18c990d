#include <map>
#include <numbers>

#include "core/base/random.h"
#include "core/schema/json/json_writer.h"
#include "tests/support/minds.h"

namespace covey::test {
namespace {

Value randomTerm(Random& random) {
    constexpr std::array names{"f0", "f1", "f2", "count", "knob"};
    const auto number = [&](float most) { return double(std::round(random.between(0, most) * 8)) / 8; };
    const std::uint32_t kind = random.bits() % 5;
    Value term = Value::Object{{"type", std::array{"distance", "speed", "neighbors", "visibility", "value"}.at(kind)}};
    const float most = std::array{12.F, 5.F, 12.F, 1.F, 1.5F}.at(kind);
    term.edit("from") = number(most);
    term.edit("to") = number(most) + 0.0625;
    if (random.bits() % 4 == 0) term.edit("not") = true;
    if (kind == 0 || kind == 3) term.edit("target") = std::array{"foxes", "post", "a"}.at(random.bits() % 3);
    if (kind == 2) term.edit("radius") = std::array{1, 3, 6}.at(random.bits() % 3);
    if (kind == 2 && random.bits() % 2 == 0)
        term.edit("among") = json(random.bits() % 2 == 0 ? R"(["foxes"])" : R"(["foxes", "a"])");
    if (kind == 3) term.edit("distance") = number(8);
    if (kind == 3) term.edit("viewAngle") = number(360);
    if (kind == 4) term.edit("name") = names.at(random.bits() % names.size());
    return term;
}

/// Each fact has a rule, so that any term can name it.
Value randomRules(Random& random) {
    Value::Array rules;
    for (std::uint32_t count = 3 + random.bits() % 5; rules.size() < count;) {
        Value::Array terms;
        for (std::uint32_t left = random.bits() % 4; left > 0; --left) terms.push_back(randomTerm(random));
        rules.emplace_back(Value::Object{{"id", filled("r%1", rules.size())},
                                         {"fact", filled("f%1", rules.size() < 3 ? rules.size() : random.bits() % 3)},
                                         {"grade", double(std::round(random.between(-8, 14))) / 10},
                                         {"when", terms}});
    }
    return rules;
}

/// The manual's arithmetic, by a look at every agent. There are no obstacles.
class PlainReference {
public:
    PlainReference(const World& world, std::uint32_t member)
        : pose_(poseOf(world, "a", member)), own_(membersOf(world)[member]) {
        for (const char* id : {"a", "foxes"})
            for (const MemberState& other : membersOf(world, id))
                if (other != own_) places_[id].push_back(other.position);
        places_["post"] = {{1, 2, 3}};
    }

    std::map<std::string, double> facts(const Value& rules, double count) const {
        std::map<std::string, double> values{{"count", count}, {"knob", 0.75}};
        for (const Value& rule : rules.items()) {
            double truth = 1;
            for (const Value& term : rule["when"].items()) {
                const double x = term["type"].text() == "value" ? values[term["name"].text()] : measure(term);
                const double ramp =
                    std::clamp((x - term["from"].number()) / (term["to"].number() - term["from"].number()), 0.0, 1.0);
                truth = std::min(truth, term["not"].flag() ? 1 - ramp : ramp);
            }
            double& fact = values[rule["fact"].text()];
            fact = std::clamp(fact + truth * rule["grade"].number(), 0.0, 1.0);
        }
        return values;
    }

private:
    double measure(const Value& term) const {
        const std::string& type = term["type"].text();
        if (type == "speed") return glm::length(own_.velocity);
        Value::Array ids = term["among"].items();
        if (ids.empty()) ids = {term.find("target") ? term["target"] : "a"};
        double result = type == "distance" ? 1e30 : 0;
        for (const Value& id : ids) {
            for (const Vec3 place : places_.at(id.text())) {
                const double distance = glm::distance(place, own_.position);
                const double angle =
                    180 / std::numbers::pi *
                    std::acos(std::clamp(glm::dot(place - own_.position, pose_.z) / distance, -1.0, 1.0));
                if (type == "distance") result = std::min(result, distance);
                if (type == "neighbors" && distance < term["radius"].number()) result += 1;
                if (type == "visibility" && distance < term["distance"].number() &&
                    angle <= term["viewAngle"].number() / 2)
                    result = 1;
            }
        }
        return result;
    }

    AffineTransform pose_;
    MemberState own_;
    std::map<std::string, std::vector<Vec3>> places_;
};

LoadedScene flockWith(const Value& rules, int seed) {
    const std::string goals =
        seed % 3 == 0 ? ""
                      : filled(R"({"id": "g", "type": "cohere", "radius": 3, "neighbors": "%1", "viewAngle": %2})",
                               seed % 3 == 1 ? "radius" : "nearest", seed % 2 == 0 ? 360 : 200);
    return sceneOf(
        {{"a", filled(R"("spawner": {"count": 40, "size": [9, 9, 9], "speed": 3}, "behavior": {"goals": [%1]},
        "properties": {"values": [{"id": "knob", "value": 0.75}]},
        "stateMachine": {"counters": [{"id": "count", "start": [0, 1], "rate": 2}]}, "rules": {"rules": %2})",
                      goals, writeJsonLine(rules))},
         {"foxes", R"("spawner": {"count": 6, "size": [12, 12, 12], "speed": 2})"},
         {"post", at({1, 2, 3})}},
        filled(R"({"seed": %1})", seed));
}

}  // namespace

TEST(Rules, AgreeWithAPlainReferenceOverRandomRuleSets) {
    int graded = 0;
    for (int seed = 1; seed <= 120; ++seed) {
        Random random = Random().of(seed);
        const Value rules = randomRules(random);
        Trial trial(flockWith(rules, seed));
        const World before = trial.runTo(seed % 7).world();
        const World& after = trial.runTo(seed % 7 + 1).world();
        const std::vector<double> counts = valuesOf(after, "count");
        const std::array found{valuesOf(after, "f0"), valuesOf(after, "f1"), valuesOf(after, "f2")};
        for (std::uint32_t member = 0; member < 40; ++member) {
            std::map<std::string, double> facts = PlainReference(before, member).facts(rules, counts[member]);
            for (std::size_t fact = 0; fact < found.size(); ++fact) {
                ASSERT_NEAR(found.at(fact)[member], facts[filled("f%1", fact)], 1e-4)
                    << seed << ' ' << member << ' ' << rules;
                graded += found.at(fact)[member] > 0 && found.at(fact)[member] < 1 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(graded, 3000);
}

TEST(Rules, ThatDriveNothingLeaveTheMotionAndAreTheSameOnAnyThreadsAndSimd) {
    for (int seed = 1; seed <= 6; ++seed) {
        Random random = Random().of(seed);
        const LoadedScene scene = edited(flockWith(randomRules(random), seed), "a.spawner.count", "700");
        const World world = run(scene, 12);
        EXPECT_EQ(membersOf(world), membersOf(run(edited(scene, "a.rules", "null"), 12)));
        EXPECT_EQ(world.hash(), run(scene, 12, {2, SimdLevel::Scalar}).hash());
    }
}

TEST(Rules, DriveASpeedSmoothly) {
    Trial trial(sceneOf({{"a", R"("agent": {"maxSpeed": "$fear 1..5", "maxAcceleration": 1000},
        "behavior": {"goals": [{"id": "g", "type": "flee", "target": "fox"}]},
        "rules": {"rules": [{"id": "r", "fact": "fear", "when": [{"type": "distance", "target": "fox", "from": 10, "to": 2}]}]})"},
                         {"fox", at({0, 0, -1})}}));
    trial.runTo(60).runTo(400,
                          [&] { ASSERT_NEAR(glm::length(trial.velocity()), 1 + 4 * valueOf(trial, "fear"), 1e-3); });
    EXPECT_EQ(valueOf(trial, "fear"), 0);
}

TEST(Rules, ReadATargetsSpeedAndSkipWhatIsMuted) {
    Trial trial(sceneOf(
        {{"a", R"("agent": {}, "rules": {"rules": [
        {"id": "r", "fact": "fear", "when": [{"type": "speed", "target": "fox", "from": 0, "to": 8}]},
        {"id": "off", "fact": "fear", "muted": true}]})"},
         {"fox", R"("agent": {"maxSpeed": 2}, "behavior": {"goals": [{"id": "g", "type": "seek", "target": "far"}]})"},
         {"far", at({0, 0, 500})}}));
    EXPECT_NEAR(valueOf(trial.runTo(300), "fear"), 0.25, 1e-4);
}

TEST(Rules, ThatCanNeverCountAreWarnedOf) {
    const auto problemsOfRules = [](std::string_view rules) {
        return problemsOf(filled(R"("agent": {}, "rules": {"rules": [%1]})", rules));
    };
    const std::string raises = R"({"id": "up", "fact": "fear"})";
    const std::string lowers = R"({"id": "down", "fact": "fear", "grade": -0.5})";
    const std::string reads = R"({"id": "run", "fact": "haste", "when": [{"type": "value", "name": "fear"}]})";
    EXPECT_EQ(problemsOfRules(raises + ',' + lowers + ',' + reads), "");
    EXPECT_THAT(problemsOfRules(lowers + ',' + raises),
                testing::HasSubstr("down.grade: no earlier rule adds to \"fear\""));
    EXPECT_THAT(problemsOfRules(reads + ',' + raises),
                testing::HasSubstr("run.when.0.name: no earlier rule adds to \"fear\""));
    EXPECT_THAT(
        problemsOfRules(
            R"({"id": "r", "fact": "f", "when": [{"type": "visibility", "target": "a", "from": 10, "to": 2}]})"),
        testing::HasSubstr("r.when.0.from: this measures from 0 to 1"));
}

TEST(Rules, UsualSlipsWithNamesGetTheirRemedy) {
    const std::string counter = R"("stateMachine": {"counters": [{"id": "hunger"}]}, )";
    for (const auto& [written, remedy] :
         std::map<std::string, std::string>{{R"("agent": {"maxSpeed": "$hungr"})", R"(did you mean "hunger"?)"},
                                            {R"("agent": {"maxSpeed": "$hunger*2"})", "$fear 0.5..3"},
                                            {R"("agent": {"maxSpeed": "hunger"})", R"(write "$hunger")"},
                                            {R"("agent": {"maxSpeed": "1-$hunger"})", "$fear 1..0"},
                                            {R"("appearance": {"colorBy": "$hunger"})", "leave out the $"},
                                            {R"("memories": [])", R"(move it into "stateMachine")"},
                                            {R"("rules": [])", R"(write {"rules": [...]})"}})
        EXPECT_THAT(problemsOf(counter + written), testing::HasSubstr(remedy));
}

TEST(Rules, ARampNeedsTwoEndsAndAValueAName) {
    EXPECT_THAT(
        problemsOf(
            R"("rules": {"rules": [{"id": "r", "fact": "f", "when": [{"type": "speed", "from": 2, "to": 2}]}]})"),
        testing::HasSubstr("a.rules.rules.r.when.0.to: from and to are equal"));
    EXPECT_THAT(
        problemsOf(R"("rules": {"rules": [{"id": "r", "fact": "fear", "when": [{"type": "value", "name": "feer"}]}]})"),
        testing::HasSubstr("no counter, fact or property"));
}

}  // namespace covey::test
