import Programs.Expect
import Programs.Parse
/-!
`lovasz-kernel` reads a plain certificate and calls `check`, of which `Kernel.sound` speaks. It exits with 0 only if
that returned findings, and they answer the question on the command line.
-/
open Lean Lovasz Lovasz.Kernel

def usage : String := "Usage: lovasz-kernel FILE [--json] [--function F] [-k K] [--target abstain|binary]
                     [--link L] [--epsilon E] [--tight] [--expect VERDICT]...
Checks a plain certificate. FILE may be - for standard input. The options say what it must prove.
The exit status is 0 if it is valid, 1 if it is not, and 2 for bad usage or a file that cannot be read."

structure Arguments where
  file : Option String := none
  json : Bool := false
  question : Expect.Question := {}

def inOption {α : Type} (option : String) (result : Except String α) : IO α := IO.ofExcept (Read.within option result)

/-- The built-in, or else what the file of that name holds. -/
def namedOrFile {α : Type} (option argument : String) (named : Option (Except String α)) (read : Read.Reader α) :
    IO α := do
  if let some result := named then return ← inOption option result
  unless ← System.FilePath.pathExists argument do
    throw (.userError s!"{option}: {quoted argument} is neither a built-in nor a file")
  inOption option (Read.parseJson (← IO.FS.readFile argument) >>= read)

def readArguments (soFar : Arguments) : List String → IO Arguments
  | [] => pure soFar
  | "--json" :: rest => readArguments { soFar with json := true } rest
  | "--tight" :: rest => readArguments { soFar with question.tight := true } rest
  | word :: rest => do
    if word = "-" || !word.startsWith "-" then
      if soFar.file.isSome then throw (.userError s!"there is more than one FILE\n{usage}")
      return ← readArguments { soFar with file := word } rest
    let value :: rest := rest | throw (.userError s!"{word} is unknown, or lacks its value\n{usage}")
    let Q := soFar.question
    let once {α} (earlier : Option α) (new : IO α) : IO (Option α) :=
      if earlier.isSome then throw (.userError s!"{word} is given twice") else some <$> new
    let question ← match word with
      | "--function" =>
        let function ← once Q.function (namedOrFile word value (Expect.builtIn value) Expect.table)
        pure { Q with function }
      | "--link" =>
        let link ← once Q.link (namedOrFile word value (Expect.linkNamed value) (pure ∘ .file))
        pure { Q with link }
      | "-k" =>
        let some k := value.toNat? | throw (.userError "-k: expected a whole number")
        pure { Q with k := ← once Q.k (pure k) }
      | "--target" =>
        unless value ∈ ["abstain", "binary"] do throw (.userError "--target: expected abstain or binary")
        pure { Q with target := ← once Q.target (pure value) }
      | "--epsilon" => pure { Q with epsilon := ← once Q.epsilon (inOption word (Expect.number value)) }
      | "--expect" => pure { Q with verdicts := Q.verdicts ++ [value] }
      | _ => throw (.userError s!"{word} is unknown\n{usage}")
    readArguments { soFar with question } rest

def answer (arguments : Arguments) (bytes : ByteArray) : Except String String := do
  let some text := String.fromUTF8? bytes | throw "the file is not UTF-8 text"
  let ⟨labels, subject, certificate⟩ ← Read.document (← Read.parseJson text)
  let findings ← check subject certificate
  Expect.hold arguments.question labels subject findings
  if arguments.json then return (Json.mkObj (("valid", .bool true) :: Print.answer labels subject findings)).compress
  return "\n".intercalate <| "The certificate is valid." :: "" :: Print.subject labels subject
    ++ findings.flatMap fun finding => "" :: Print.question finding ++ Print.words finding

def main (words : List String) : IO UInt32 := do
  if "--help" ∈ words then IO.println usage; return 0
  try
    let arguments ← readArguments {} words
    let some file := arguments.file | IO.eprintln usage; return 2
    let Q := arguments.question
    if (Q.tight || Q.epsilon.isSome) && !(Q.link matches some (.named _)) then
      throw (.userError "--epsilon and --tight need a --link with a built-in's name")
    let result := answer arguments (← if file = "-" then (← IO.getStdin).readBinToEnd else IO.FS.readBinFile file)
    IO.println <| match result with
      | .ok text => text
      | .error reason => if arguments.json then (Json.mkObj [("valid", false), ("error", reason)]).compress
        else s!"The certificate is not valid: {reason}."
    (← IO.getStdout).flush
    return if result.isOk then 0 else 1
  catch error =>
    IO.eprintln s!"lovasz-kernel: {error}"
    return 2
