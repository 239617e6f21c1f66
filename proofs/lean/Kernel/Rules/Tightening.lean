import Kernel.Rules.Essential
/-!
The carriers of a redundant report. Each member of a mixture that is never worse than the report is optimal wherever the
report is. One distribution, at which the report is optimal and no other essential class is, shows that there are no
further carriers.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d : Nat} {f : Family Rat d}

structure CarrierProof (n : Nat) where
  mixture : Mixture := []
  distribution : Fin n → Rat := fun _ => 0

def isEssential (n : Nat) (essentials : List Vec) (z : Vec) : Bool := (essentials.map (padded n)).contains (padded n z)

def carriersOf (f : Family Rat d) (C : Candidates (.hinge f)) (essentials : List Vec) (r : Report d)
    (proof : CarrierProof (labels d).length) : Option (List (Report d)) :=
  let n := (labels d).length
  let z := reportLosses f r
  let weights := List.ofFn proof.distribution
  let least := dot z weights
  (proof.mixture.below n C.losses z).bind fun members =>
    if isDistribution proof.distribution && C.above proof.distribution least &&
      essentials.all fun e => least < dot e weights || isEssential n members e
    then some ((reports d).filter fun e =>
      isEssential n members (reportLosses f e) && isEssential n essentials (reportLosses f e))
    else none

def preferred (s : Label d) (carriers : List (Report d)) : Option (Report d) :=
  carriers.find? fun e => carriers.all (preference s e ≤ preference s ·)

theorem isEssential_iff {n : Nat} {all : List Vec} {z : Vec} :
    isEssential n all z ↔ ∃ e ∈ all, liftVec (K := K) n e = liftVec n z := by
  simp [isEssential, liftVec_eq_iff]

theorem classOf_eq (v : Report d) : classOf K f v = liftVec _ (reportLosses f v) := by
  funext y; simp [classOf, liftVec, reportLosses]

theorem carriersOf_sound {C : Candidates (.hinge f)} {essentials : List Vec} {r : Report d} {proof carriers}
    (ok : carriersOf f C essentials r proof = some carriers)
    (listed : ∀ a, (Subject.hinge f).Essential (K := K) a ↔ ∃ z ∈ essentials, liftVec _ z = a) (e : Report d) :
    e ∈ carriers ↔ Carries K f e r := by
  simp only [carriersOf, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true,
    List.all_eq_true, Bool.or_eq_true, decide_eq_true_eq] at ok
  obtain ⟨members, below, ⟨⟨distribution, above⟩, others⟩, rfl⟩ := ok
  simp only [List.mem_filter, show e ∈ reports d from mem_reports e, true_and, Bool.and_eq_true,
    isEssential_iff (K := K),
    Carries, Optimal, classOf_eq, listed]
  rw [And.comm]
  refine and_congr_right fun ⟨z, essential, same⟩ => ⟨fun ⟨m, mem, eq⟩ p optimal w => ?_, fun carries => ?_⟩
  · obtain ⟨_, known, tie⟩ := Mixture.below_sound below p
    refine eq ▸ Std.le_trans (tie (fun m mem => ?_) m mem) (optimal w)
    obtain ⟨v, eq⟩ := isClass_hinge.1 (C.isClass K m (known m mem))
    exact Std.le_trans (optimal v) (Std.le_of_eq (congrArg p.expect eq.symm))
  · obtain ⟨p, hp⟩ := exists_distribution (K := K) distribution
    have risk (z) : p.expect (liftVec _ z) = _ := riskOf_eq hp z
    have le := carries p (fun w => C.coversClasses K p _ (isClass_hinge.2 ⟨w, rfl⟩) _ fun z mem => by
      rw [risk, riskOf_eq hp]; exact lift_le (by simpa using List.all_eq_true.1 above z mem)) r
    rw [← same, risk, risk] at le
    rw [← same, ← isEssential_iff]
    exact (others z essential).resolve_left fun lt => by have := lift_lt (K := K) lt; grind

/-- The replacement of `r`, for each label in turn. -/
def replacementsOf (f : Family Rat d) (C : Candidates (.hinge f)) (essentials : List Vec) (r : Report d)
    (proof : CarrierProof (labels d).length) : Option (Label d → Report d) :=
  if isEssential (labels d).length essentials (reportLosses f r) then some fun _ => r
  else (carriersOf f C essentials r proof).bind fun carriers =>
    if ∀ s, (preferred s carriers).isSome then some fun s => (preferred s carriers).getD r else none

theorem replacementsOf_sound {C : Candidates (.hinge f)} {essentials : List Vec} {r : Report d} {proof replace}
    (ok : replacementsOf f C essentials r proof = some replace)
    (listed : ∀ a, (Subject.hinge f).Essential (K := K) a ↔ ∃ z ∈ essentials, liftVec _ z = a) (s : Label d) :
    Replaces K f r s (replace s) := by
  have essential := isEssential_iff (K := K) (n := (labels d).length) (all := essentials) (z := reportLosses f r)
  rw [← listed, ← classOf_eq] at essential
  rw [replacementsOf] at ok
  split at ok
  · cases ok; exact .inl ⟨essential.1 ‹_›, rfl⟩
  simp only [Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.some.injEq] at ok
  obtain ⟨carriers, ok, found, rfl⟩ := ok
  obtain ⟨e, eq⟩ := Option.isSome_iff_exists.1 (found s)
  simp only [Replaces, eq, Option.getD_some, ← carriersOf_sound ok listed]
  exact .inr ⟨mt essential.2 ‹_›, List.mem_of_find?_eq_some eq, by simpa using List.find?_some eq⟩

end Lovasz.Kernel
