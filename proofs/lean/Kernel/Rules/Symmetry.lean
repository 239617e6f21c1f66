import Kernel.Rules.Chambers
/-!
What a bound for the hinge asks of one simplex, and why one simplex from each orbit is enough. The demand speaks only of
abstain losses, so a relabelling of reports and labels that keeps those takes it from one simplex to another. Sorting
the coordinates is such a relabelling if f has permutations, and making all signs `+` is one if f has flips.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d : Nat}

/-- A bound for one of f's own targets, which is `factor` times the abstain loss, on the labels alone if `binary`. -/
structure Goal (K : Type) [OrderedField K] (d : Nat) where
  f : Family K d
  binary : Bool
  factor : K
  c : K
  δ : K
  Admits : Distribution K (Label d) → Prop

/-- The bound holds for the report v_j, at the mean of the vertices of `σ` with the weights `w`. -/
def Goal.MetAt (G : Goal K d) (w : Nat → K) (j : Nat) (σ : SignedOrder d) : Prop :=
  ∀ p, G.Admits p → ∀ rival : Report d, (G.binary → ∀ i, (rival i).isSome) → ∀ least,
    let risk v := p.expect (abstainLoss G.f v)
    let loss := G.factor * (risk (σ.vertex j) - risk rival) - G.δ
    (∀ v, least ≤ risk v) → 0 < loss → 0 ≤ ∑ i ∈ List.range (d + 1), (G.c * (risk (σ.vertex i) - least) - loss) * w i

variable {G : Goal K d} {w : Nat → K} {j : Nat}

theorem Goal.MetAt.transfer {σ τ : SignedOrder d} (met : G.MetAt w j τ) (all : ∀ p, G.Admits p)
    (ρ : Report d → Report d) (π : Label d → Label d) (keeps : ∀ v y, abstainLoss G.f (ρ v) (π y) = abstainLoss G.f v y)
    (onto : ∀ v, ∃ v', ρ v' = v) (labels : ∀ v, (∀ i, (v i).isSome) → ∀ i, (ρ v i).isSome)
    (vertices : ∀ i, τ.vertex i = ρ (σ.vertex i)) : G.MetAt w j σ := by
  intro p _ rival isReport least
  have same (v) : (p.map π).expect (abstainLoss G.f (ρ v)) = p.expect (abstainLoss G.f v) := by
    simp only [p.expect_map, keeps]
  have := met (p.map π) (all _) (ρ rival) (fun h => labels _ (isReport h)) least
  simp only [vertices, same] at this
  exact fun below => this fun v => by obtain ⟨v, rfl⟩ := onto v; rw [same]; exact below v

theorem Goal.MetAt.of_flips (flips : ∀ y y' S, G.f y S = G.f y' S) (all : ∀ p, G.Admits p) {σ : SignedOrder d}
    (met : G.MetAt w j { σ with signs := fun _ => true }) : G.MetAt w j σ := by
  let ρ (v : Report d) : Report d := fun i => (v i).map (· == σ.signs i)
  refine met.transfer all ρ (fun y i => y i == σ.signs i) (fun v y => ?_) (fun v => ⟨ρ v, funext fun i => ?_⟩)
    (by simp [ρ]) fun j => funext fun i => ?_
  · simp only [abstainLoss, flips (fun i => y i == σ.signs i) y, ρ]
    congr 2 <;> funext i <;> rcases v i with _ | _ | _ <;> cases y i <;> cases σ.signs i <;> rfl
  · simp only [ρ]; rcases v i with _ | _ | _ <;> cases σ.signs i <;> rfl
  · simp only [ρ, SignedOrder.vertex]; split <;> simp

theorem Goal.MetAt.of_permutations (all : ∀ p, G.Admits p)
    (permutations : ∀ π : Fin d → Fin d, (∀ i j, π i = π j → i = j) → ∀ y S, G.f (y ∘ π) (S ∘ π) = G.f y S)
    (met : ∀ signs, G.MetAt w j ⟨List.finRange d, .refl _, signs⟩) (σ : SignedOrder d) : G.MetAt w j σ := by
  let π (i : Fin d) := σ.order[i.val]'(by rw [length_order σ.complete]; exact i.isLt)
  have place (i) : σ.order.idxOf (π i) = i := (σ.complete.nodup_iff.2 (List.nodup_finRange _)).idxOf_getElem _ _
  have own (i : Fin d) : (List.finRange d).idxOf i = i := by
    simpa using (List.nodup_finRange d).idxOf_getElem i (by simp)
  have keeps := permutations π fun i j eq => Fin.ext (by rw [← place i, eq, place])
  refine (met (σ.signs ∘ π)).transfer all (· ∘ π) (· ∘ π) (fun v y => ?_)
    (fun v => ⟨fun i => v ⟨_, idxOf_lt σ.complete i⟩, funext fun i => congrArg v (Fin.ext (place i))⟩)
    (fun _ h _ => h _) fun j => funext fun i => by simp only [SignedOrder.vertex, Function.comp, place, own]
  rw [abstainLoss, abstainLoss, ← keeps y, ← keeps y]; rfl

/-- The symmetries that a certificate says f has. -/
structure Symmetry where
  flips : Bool := false
  permutations : Bool := false

def Symmetry.of (s : Symmetry) (f : Family Rat d) : Bool :=
  (!s.flips || Property.flips.Holds f) && (!s.permutations || Property.permutations.Holds f)

def Symmetry.simplices (s : Symmetry) (d : Nat) : List (SignedOrder d) :=
  (signedOrders d).filter fun σ => (s.flips → ∀ i, σ.signs i) ∧ (s.permutations → σ.order = List.finRange d)

theorem Symmetry.sound {s : Symmetry} {f : Family Rat d} (has : s.of f) (same : G.f = lifted K f)
    (all : s.flips ∨ s.permutations → ∀ p, G.Admits p) (met : ∀ σ ∈ s.simplices d, G.MetAt w j σ) (σ : SignedOrder d) :
    G.MetAt w j σ := by
  simp only [of, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', decide_eq_true_eq] at has
  simp only [simplices, List.mem_filter, mem_signedOrders, true_and, decide_eq_true_eq] at met
  have sorted (σ : SignedOrder d) (h : s.permutations → σ.order = List.finRange d) : G.MetAt w j σ := by
    by_cases flips : s.flips
    · exact .of_flips (fun y y' S => same ▸ congrArg lift (has.1.resolve_left (by simp [flips]) y y' S))
        (all (.inl flips)) (met _ ⟨fun _ _ => rfl, h⟩)
    · exact met σ ⟨fun h => absurd h flips, h⟩
  by_cases permutations : s.permutations
  · exact .of_permutations (all (.inr permutations))
      (fun π injective y S => same ▸ congrArg lift (has.2.resolve_left (by simp [permutations]) π injective y S))
      (fun _ => sorted _ fun _ => rfl) σ
  · exact sorted σ fun h => absurd h permutations

end Lovasz.Kernel
