import Kernel.Claims
/-!
What it means when `lovasz-kernel` accepts a certificate. It prints only the findings that `check` returns, and `sound`
says that each holds, in the words of `Findings.lean`. The other theorems are consequences of those words: they set the
lower bounds against the upper ones, and restate a bound in the words of `Lovasz/Definitions.lean`.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d n : Nat}

theorem sound (S : Subject d n) (certificate : Certificate d n) (findings : List (Finding d n))
    (accepted : check S certificate = .ok findings) : ∀ finding ∈ findings, finding.Holds K S := by
  rw [check] at accepted
  cases shown : showAll S certificate <;> rw [shown] at accepted <;> cases accepted
  next proof => exact List.forall_mem_map.2 fun claim mem => proof.down claim mem K

/-! ## Lower bounds -/

/-- So the kernel may say "calibrated" when it has a bound. -/
theorem bound_calibrated (P : Problem d n) {c : Rat} (bound : P.Bound K c) : ¬P.NotCalibrated K :=
  fun ⟨_, _, loses⟩ => by have := loses.le bound; rw [lift_zero] at this; grind

theorem attained_sharp (P : Problem d n) {c : K} {c' : Rat} (attains : P.Attains c) (bound : P.Bound K c') :
    c ≤ lift c' := attains.elim (· ▸ lift_nonneg bound.1) fun ⟨_, pos, loses⟩ =>
  le_of_mul_le_mul pos (by have := loses.le bound; rw [lift_zero] at this; grind)

theorem worst_sharp (P : Problem d n) {δ : K} {c δ' : Rat} (loses : P.Loses δ 0) (bound : P.Bound K c δ') :
    δ ≤ lift δ' := by have := loses.le bound; grind

theorem every_link (P : Problem d n) {c c' : Rat} (link : Link d) (every : (Verdict.everyLink c).Holds K P)
    (bound : { P with link }.Bound K c') : (lift c : K) ≤ lift c' := every.elim (· ▸ lift_le bound.1) fun every => by
  obtain ⟨loss, regret, above, pos, below⟩ := every.le bound
  have := mul_le_mul_left (lift_nonneg bound.1) (a := regret) (b := 0)
  exact le_of_mul_le_mul (c := regret) (by grind) (by grind)

theorem no_link (P : Problem d n) (link : Link d) (none : Verdict.noLink.Holds K P)
    (total : ∀ u : Score K d, P.InDomain u → ∃ row ∈ P.target, link.Allows u row.name) :
    { P with link }.NotCalibrated K := by
  obtain ⟨_, u, inside, each⟩ := none
  obtain ⟨row, hrow, allowed⟩ := total u inside
  obtain ⟨p, admitted, rival, hrival, _, beaten, rfl, optimal⟩ := each row hrow
  exact ⟨_, by grind, p, admitted, row, hrow, rival, hrival, rfl, fun η _ =>
    ⟨u, inside, allowed, fun w hw => by have := optimal w hw; grind⟩⟩

/-! ## The hinge -/

/-- The link allows every report that `ψ` gives. -/
def Link.Covers (link : Link d) (ψ : Score K d → Report d) : Prop := ∀ u, link.Allows u (spell (ψ u))

/-- Each named link covers every function that follows its rule, however that breaks ties. -/
theorem named_links (ε : Rat) (ψ : Score K d → Report d) :
    (Follows ψ (envelope (lift ε)) → (LinkName.envelope ε).link.Covers ψ)
      ∧ (Follows ψ (leastAbstain (lift ε)) → (LinkName.leastAbstain ε).link.Covers ψ)
      ∧ (Follows ψ (mostAbstain (lift ε)) → (LinkName.mostAbstain ε).link.Covers ψ)
      ∧ (Follows ψ (largestGap (lift ε)) → (LinkName.largestGap ε).link.Covers ψ)
      ∧ (Follows ψ largestShare → LinkName.largestShare.link.Covers ψ) := by
  refine ⟨?_, ?_, ?_, ?_, ?_⟩ <;> intro follows u <;> obtain ⟨σ, j, sorts, hj, allowed, eq⟩ := follows u <;>
    obtain ⟨_, _, _, _, _⟩ := Link.named_allows ε sorts hj <;> rw [eq] <;> apply_assumption <;> exact allowed

theorem sign_link {ψ : Score K d → Label d} (hψ : IsSignLink ψ) : LinkName.sign.link.Covers fun u => (ψ u).report :=
  fun u => Link.sign_allows (hψ u)

theorem hinge_abstain {f : Family Rat d} {link : Link d} {c : Rat} {ψ : Score K d → Report d}
    (bound : (hingeProblem f (abstainTarget f) link).Bound K c) (covers : link.Covers ψ)
    (p : Distribution K (Label d)) (u : Score K d) (rival : Report d) :
    let F : Family K d := fun y S => lift (f y S)
    ∃ w, p.expect (abstainLoss F (ψ u)) - p.expect (abstainLoss F rival)
      ≤ lift c * (p.expect (hinge F u) - p.expect (hinge F w)) := by
  have same (v) : abstainLoss (fun y S => (lift (f y S) : K)) v = fun y => lift (abstainLoss f v y) :=
    funext fun _ => (lift_add _ _).symm
  simp only [same]
  exact hinge_rows bound (List.mem_map_of_mem (mem_reports _)) (List.mem_map_of_mem (mem_reports rival)) (covers u) p

theorem hinge_binary {f : Family Rat d} {link : Link d} {c : Rat} {ψ : Score K d → Label d}
    (bound : (hingeProblem f (binaryTarget f) link).Bound K c) (covers : link.Covers fun u => (ψ u).report)
    (p : Distribution K (Label d)) (u : Score K d) (rival : Label d) :
    let F : Family K d := fun y S => lift (f y S)
    ∃ w, p.expect (binaryLoss F (ψ u)) - p.expect (binaryLoss F rival)
      ≤ lift c * (p.expect (hinge F u) - p.expect (hinge F w)) :=
  hinge_rows bound (List.mem_map_of_mem (mem_labels (ψ u))) (List.mem_map_of_mem (mem_labels rival)) (covers u) p

end Lovasz.Kernel
