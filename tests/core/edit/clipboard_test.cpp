#include "core/edit/clipboard.h"

#include <gmock/gmock.h>
#include "core/scene/field_access.h"
#include "core/scene/scene_json.h"
#include "tests/support/trial.h"

namespace covey::test {
namespace {

Scene guarded() {
    return sceneOf(
               {{"base",
                 R"("agent": {}, "behavior": {"goals": [{"id": "g", "type": "followPath"}, {"id": "h", "type": "align"}]})",
                 R"("template": true)"},
                {"guard",
                 R"("behavior": {"goals": [{"id": "g", "path": "route"}, {"id": "h", "among": ["guard", "other", "#tag"]}]})",
                 R"("basedOn": "base", "name": "Guard 7")"},
                {"route", R"("path": {"points": [[0, 0, 0], [1, 0, 0]]})", R"("parent": "guard")"},
                {"other", R"("agent": {})"}})
        .scene;
}

}  // namespace

TEST(Clipboard, ReferencesFollowTheCopiesAndTheTemplateIsShared) {
    const auto [scene, roots] = pasted(guarded(), clipboardOf(guarded(), {"guard"}));
    ASSERT_EQ(scene.entities.size(), 6);
    ASSERT_TRUE(resolve(scene));
    const std::string& id = roots.at(0);
    EXPECT_EQ(scene.find(id)->label(), "Guard 2");
    EXPECT_EQ(scene.entities[5].parent(), id);
    EXPECT_EQ(fieldValue(scene, id + ".behavior.goals.g.path")->text(), scene.entities[5].id());
    EXPECT_EQ(*fieldValue(scene, id + ".behavior.goals.h.among"), Value(Value::Array{id, "other", "#tag"}));
}

TEST(Clipboard, InAnotherSceneItBringsItsTemplateAndDropsWhatIsNotThere) {
    const auto [scene, roots] = pasted({}, parseScene(writeScene(clipboardOf(guarded(), {"guard"})))->scene);
    ASSERT_TRUE(resolve(scene));
    EXPECT_TRUE(scene.find("base"));
    EXPECT_EQ(*fieldValue(scene, roots.at(0) + ".behavior.goals.h.among"), Value(Value::Array{roots.at(0), "#tag"}));
}

TEST(Clipboard, AnEffectOnALargeFlockIsScaledAndThinned) {
    const Scene effect =
        sceneOf({{"fx", R"("transform": {"position": [0, 9, 0]}, "emitter": {"rate": 1000, "lifetime": 1})"}}).scene;
    const Result<Pasted> result = pastedOnto(guarded(), effect, "other", 600, 0.5F);
    const std::string& id = result->roots.at(0);
    EXPECT_EQ(result->scene.find(id)->parent(), "other");
    EXPECT_EQ(*fieldValue(result->scene, id + ".emitter.rate"), Value(20));
    EXPECT_EQ(*fieldValue(result->scene, id + ".transform"), json(R"({"scale": [0.5, 0.5, 0.5]})"));
}

}  // namespace covey::test
