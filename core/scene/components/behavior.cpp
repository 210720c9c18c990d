#include "core/scene/components/behavior.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {

const TypeDescriptor& Behavior::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Behavior> fields("behavior", "Behavior",
                                           "Steers the agent with goals, each of which gives it a push.");
        fields.choice(&Behavior::blend, "blend", "Combine goals",
                      "Weighted sum adds the pushes. By priority gives earlier goals the acceleration first. Direction "
                      "only turns at a steady speed.",
                      {{"sum", "Weighted sum"}, {"priority", "By priority"}, {"direction", "Direction only"}});
        fields.choice(&Behavior::order, "order", "Update members",
                      "All at once, members react to the last tick. One by one, each sees those that have already "
                      "moved, which is slow for large flocks.",
                      {{"together", "All at once"}, {"inTurn", "One by one"}});
        fields.list(&Behavior::goals, goalKinds(), "goals", "Goals", "The goals, each with an id and a type.")
            .itemName("goal");
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
