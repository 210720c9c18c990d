covey_library(scene
    SOURCES  components/agent.cpp components/animation.cpp components/appearance.cpp components/behavior.cpp
            components/bounds.cpp components/camera.cpp  components/controller.cpp
            components/emitter.cpp  components/light.cpp components/path.cpp
            components/properties.cpp components/solids.cpp components/spawner.cpp components/state_machine.cpp
            components/transform.cpp components/cloth.cpp components/sound.cpp components/wind.cpp
            advice.cpp animate.cpp components.cpp entity.cpp entity_links.cpp field_access.cpp instantiate.cpp item_names.cpp
            loading.cpp machine_advice.cpp parameter_links.cpp parameters.cpp placed_emitter.cpp scene_patch.cpp reference_page.cpp resolve.cpp rewrite_texts.cpp resolved_scene.cpp scene.cpp scene_index.cpp
            scene_json.cpp settings.cpp template_problems.cpp totals.cpp
    PUBLIC covey_assets covey_schema
    PRIVATE fmt::fmt)
