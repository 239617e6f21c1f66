import Kernel.Findings
import Kernel.Proofs.Bound
/-!
The properties of a set function are decided from their definitions, by trying every label and every set. A rational
polymatroid is one in every ordered field, so the theorems about the hinge apply to it.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d : Nat} {f : Family Rat d}

instance {P : Subset d → Prop} [DecidablePred P] : Decidable (∀ S, P S) :=
  decidable_of_iff (∀ S ∈ labels d, P S) ⟨fun h S => h S (mem_labels S), fun h S _ => h S⟩
instance {P : (Fin d → Fin d) → Prop} [DecidablePred P] : Decidable (∀ π, P π) :=
  decidable_of_iff (∀ π ∈ tuples (List.finRange d) d, P π) ⟨fun h π => h π (mem_tuples List.mem_finRange π),
    fun h π _ => h π⟩

instance {g : Subset d → Rat} : Decidable (Polymatroid g) :=
  decidable_of_iff (g .empty = 0 ∧ (∀ S T : Subset d, (∀ i, S i → T i) → g S ≤ g T)
      ∧ ∀ S T : Subset d, plus (g (S.union T)) (g (S.inter T)) ≤ plus (g S) (g T))
    (by simp only [plus_eq]; exact ⟨fun ⟨a, b, c⟩ => ⟨a, b, c⟩, fun ⟨a, b, c⟩ => ⟨a, b, c⟩⟩)

instance {property : Property d} : Decidable (property.Holds f) := by
  cases property <;> unfold Property.Holds <;> try unfold Modular
  all_goals exact inferInstance

abbrev lifted (K : Type) [OrderedField K] (f : Family Rat d) : Family K d := fun y S => lift (f y S)

theorem polymatroid_lifted (hf : ∀ y, Polymatroid (f y)) (y : Label d) : Polymatroid (lifted K f y) :=
  ⟨(congrArg lift (hf y).normalized).trans lift_zero, fun S T h => lift_le ((hf y).increasing S T h),
    fun S T => by simpa only [lift_add] using lift_le (K := K) ((hf y).submodular S T)⟩

theorem lift_abstainLoss (v : Report d) (y : Label d) : lift (abstainLoss f v y) = abstainLoss (lifted K f) v y :=
  lift_add _ _

end Lovasz.Kernel
