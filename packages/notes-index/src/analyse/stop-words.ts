/** Words that shape a question and say nothing of its subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are as at be been by can could did do does for from had has have how i if in into is it its
  me my of on or our s should so t than that the their there these they this to was we were what when where which who
  whom why will with would you your`.split(/\s+/),
)

/** The same for Chinese and Japanese, in loosened form. */
export const CJK_QUESTION_WORDS =
  /为什么|什么时候|是什么|什么是|怎么样|怎么办|有哪些|有没有|是多少|怎么|怎样|如何|什么|哪些|哪个|哪里|是否|^(?:请问|我应该|我想知道)|[吗呢](?=\?|$)|ですか|ますか|とは何/g
