#include "core/scene/components/behavior.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Behavior::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Behavior> fields("behavior", "Behavior",
                                           "What the agent wants: goals that each give it a push.");
        fields.choice(&Behavior::blend, "blend", "Blend",
                      "Sum adds the pushes. Priority lets earlier goals spend the acceleration first. Direction keeps "
                      "the speed and only turns.",
                      {{"sum", "Sum"}, {"priority", "Priority"}, {"direction", "Direction"}});
        fields.choice(&Behavior::order, "order", "Order",
                      "Together, all members see the tick before. In turn, each sees those that have moved already; "
                      "it is for small flocks.",
                      {{"together", "Together"}, {"inTurn", "In turn"}});
        fields.list(&Behavior::goals, goalKinds(), "goals", "Goals", "The goals, each with an id and a type.")
            .itemName("goal");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
