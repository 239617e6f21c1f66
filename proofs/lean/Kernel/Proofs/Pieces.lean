import Kernel.Proofs.Linear
/-!
Following one score through conditions and links. Whichever way a condition falls at the score, the checker goes that
way too, with a piece that still holds the score.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d n : Nat} {u : Score K d} {X : Piece}

def Piece.Contains (X : Piece) (u : Score K d) : Prop :=
  InCone X.generators (homogeneous u) ∧ (∀ h ∈ X.positive, 0 < eval h (homogeneous u)) ∧ X.known.Right u

/-- The test passes on some piece that holds the score. -/
def Passes (test : Piece → Bool) (u : Score K d) : Prop := ∃ X : Piece, X.Contains u ∧ test X

theorem contains_ofCone {G : List Vec} (hx : InCone G (homogeneous u)) : (Piece.ofCone G).Contains u :=
  ⟨hx, by simp [Piece.ofCone, eval_const, lift_one]; grind, Known.right_empty⟩

theorem Piece.assume_sound (hX : X.Contains u) {h : Vec} {strict : Bool} {next : Piece → Bool}
    (ok : X.assume h strict next) (weak : 0 ≤ eval h (homogeneous u)) (strong : strict → 0 < eval h (homogeneous u)) :
    Passes next u := by
  have zero := eval_nil_left (homogeneous u)
  have positive : ∀ h' ∈ if strict then h :: X.positive else X.positive, 0 < eval h' (homogeneous u) := by
    split
    · exact List.forall_mem_cons.2 ⟨strong ‹_›, hX.2.1⟩
    · exact hX.2.1
  rw [assume] at ok
  generalize (if strict then h :: X.positive else X.positive) = forms at ok positive
  split at ok
  next empty =>
    rw [Bool.and_eq_true] at empty
    have := hX.1.le empty.2; have := strong empty.1; grind
  split at ok
  · exact ⟨⟨_, forms, _, _⟩, ⟨hX.1, positive, hX.2.2⟩, ok⟩
  simp only [Bool.or_eq_true, List.any_eq_true] at ok
  rcases ok with ⟨h', mem, empty⟩ | ok
  · have := (hX.1.cutAlong weak X.walls).le empty; have := positive h' mem; grind
  · exact ⟨⟨_, forms, _, _⟩, ⟨hX.1.cutAlong weak X.walls, positive, hX.2.2⟩, ok⟩

theorem Piece.cases_sound {yes no : Piece → Bool} {conditions : List (Inequality d)}
    (ok : Passes (Piece.cases yes no conditions) u) :
    ((∀ c ∈ conditions, c.Holds u) → Passes yes u) ∧ (¬(∀ c ∈ conditions, c.Holds u) → Passes no u) := by
  induction conditions with
  | nil => exact ⟨fun _ => ok, by simp⟩
  | cons c rest ih =>
    have step : (c.Holds u → Passes (Piece.cases yes no rest) u) ∧ (¬c.Holds u → Passes no u) := by
      obtain ⟨X, hX, ok⟩ := ok
      rw [Piece.cases] at ok
      split at ok <;> rw [Bool.and_eq_true] at ok
      next l r hl hr =>
        rw [Inequality.Holds, c.left.formOn_sound hX.1 hX.2.2 hl, c.right.formOn_sound hX.1 hX.2.2 hr]
        constructor <;> intro holds
        · apply assume_sound hX ok.1 <;> rw [eval_sub] <;> grind
        · apply assume_sound hX ok.2 <;> rw [eval_sub] <;> grind
      next => exact ⟨fun _ => ⟨X, hX, ok.1⟩, fun _ => ⟨X, hX, ok.2⟩⟩
    rw [List.forall_mem_cons]
    by_cases holds : c.Holds u
    · simpa only [holds, true_and] using ih (step.1 holds)
    · exact ⟨fun h => absurd h.1 holds, fun _ => step.2 holds⟩

theorem not_passes_false : ¬Passes (fun _ => false) u := by simp [Passes]

theorem Piece.satisfies_sound (hX : X.Contains u) {conditions : List (Inequality d)} (ok : X.satisfies conditions) :
    ∀ c ∈ conditions, c.Holds u :=
  Classical.byContradiction fun fails => not_passes_false ((Piece.cases_sound ⟨X, hX, ok⟩).2 fails)

theorem Link.forEach_sound {test : String → Piece → Bool} {link : Link d} (ok : Passes (link.forEach test) u)
    {r : String} (allowed : link.Allows u r) : Passes (test r) u := by
  induction link with
  | nothing => exact allowed.elim
  | report name => cases allowed; exact ok
  | keep _ => exact (not_passes_false ok).elim
  | branch conditions yes no ih1 ih2 =>
    have := Piece.cases_sound (conditions := conditions) ok
    exact allowed.elim (fun h => ih1 (this.1 h.1) h.2) fun h => ih2 (this.2 h.1) h.2
  | either first second ih1 ih2 =>
    obtain ⟨X, hX, ok⟩ := ok
    rw [forEach, Bool.and_eq_true] at ok
    exact allowed.elim (ih1 ⟨X, hX, ok.1⟩) (ih2 ⟨X, hX, ok.2⟩)
  | named _ link ih => exact ih ok allowed

theorem Link.offers_sound {wanted : String → Bool} {link : Link d} {otherwise : Piece → Bool}
    (ok : Passes (link.offers wanted otherwise) u) : (∃ r, wanted r ∧ link.Allows u r) ∨ Passes otherwise u := by
  induction link generalizing otherwise with
  | nothing | keep _ => exact .inr ok
  | report name =>
    obtain ⟨X, hX, ok⟩ := ok
    rw [offers, Bool.or_eq_true] at ok
    exact ok.imp (⟨name, ·, rfl⟩) (⟨X, hX, ·⟩)
  | branch conditions yes no ih1 ih2 =>
    have := Piece.cases_sound (conditions := conditions) ok
    by_cases holds : ∀ c ∈ conditions, c.Holds u
    · exact (ih1 (this.1 holds)).imp_left fun ⟨r, w, h⟩ => ⟨r, w, .inl ⟨holds, h⟩⟩
    · exact (ih2 (this.2 holds)).imp_left fun ⟨r, w, h⟩ => ⟨r, w, .inr ⟨holds, h⟩⟩
  | either first second ih1 ih2 =>
    rcases ih1 (otherwise := second.offers wanted otherwise) ok with ⟨r, w, h⟩ | rest
    · exact .inl ⟨r, w, .inl h⟩
    · exact (ih2 rest).imp_left fun ⟨r, w, h⟩ => ⟨r, w, .inr h⟩
  | named _ link ih => exact ih ok

theorem Tree.all_sound {test : Piece → Bool} {tree : Tree} (ok : Passes (tree.all test) u) : Passes test u := by
  induction tree with
  | leaf => exact ok
  | cut h nonnegative negative ih1 ih2 =>
    obtain ⟨X, hX, ok⟩ := ok
    rw [all, Bool.and_eq_true] at ok
    by_cases side : 0 ≤ eval h (homogeneous u)
    · exact ih1 (Piece.assume_sound hX ok.1 side (by simp))
    · have : 0 < eval (scale (-1) h) (homogeneous u) := by rw [eval_scale, lift_neg, lift_one]; grind
      exact ih2 (Piece.assume_sound hX ok.2 (Std.le_of_lt this) fun _ => this)

theorem passes_of_tree {P : Surrogate d n} {test : Piece → Bool} {tree : Tree}
    (ok : tree.all (P.onDomain test) (.ofCone (wholeSpace d))) (inside : P.InDomain u) : Passes test u :=
  (Piece.cases_sound (Tree.all_sound ⟨_, contains_ofCone (inCone_wholeSpace u), ok⟩)).1 inside

end Lovasz.Kernel
